package dev.baton.definitions.spec;

/** Delivers a partner's unsent payment files in order, and then its reports. */
public record SendSpec(
    @Key(value = "The partner's name in the worker's settings.", required = true, form = Form.NAME)
        String partner)
    implements JobSpec {}
