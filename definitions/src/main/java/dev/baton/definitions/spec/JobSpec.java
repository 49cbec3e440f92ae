package dev.baton.definitions.spec;

/**
 * What a job does. A spec stands alone: the ledger stores it as JSON, with the text of its files,
 * and a worker runs it without the pipeline's folder.
 */
public interface JobSpec {}
