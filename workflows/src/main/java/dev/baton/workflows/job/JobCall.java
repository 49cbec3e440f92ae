package dev.baton.workflows.job;

import dev.baton.workflows.RunId;
import java.time.Duration;

/** The input of a job's activity, which returns the job's one-line summary. */
public record JobCall(RunId run, String job, int generation, Duration timeLimit) {}
