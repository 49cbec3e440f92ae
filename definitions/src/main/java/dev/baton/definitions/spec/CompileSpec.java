package dev.baton.definitions.spec;

import java.time.Duration;

/** Books a partner's earnings, and nets them into one payout for each payee. */
public record CompileSpec(
    @Key(value = "The partner's name in the worker's settings.", required = true, form = Form.NAME)
        String partner,
    @Key(
            value = "The file with the query for the earnings, relative to this one.",
            required = true,
            parameters = {SINCE, PARTNER, CURRENCY})
        SqlFile earnings,
    @Key(
            value = "The file with the query for the payees' names and bank details.",
            required = true,
            parameters = {SINCE, PARTNER, CURRENCY})
        SqlFile payees,
    @Key(value = "How far @since lies before the last compile.", byDefault = "7d")
        Duration lookback,
    @Key(value = "How often older earnings are compared with the ledger.", byDefault = "7d")
        Duration sweep)
    implements JobSpec {
  public static final String SINCE = "since";
  public static final String PARTNER = "partner";
  public static final String CURRENCY = "currency";
}
