/** Carries the outbox's alerts to Slack, email, PagerDuty, webhooks and the log. */
@NullMarked
package dev.baton.activities.alert;

import org.jspecify.annotations.NullMarked;
