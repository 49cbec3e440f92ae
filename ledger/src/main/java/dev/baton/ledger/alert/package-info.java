/** The outbox: alerts, their episodes, and what each channel has been told. */
@NullMarked
package dev.baton.ledger.alert;

import org.jspecify.annotations.NullMarked;
