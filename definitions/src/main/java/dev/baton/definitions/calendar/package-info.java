/** Which days are business days: the payment rails' calendars, and what users make of them. */
@NullMarked
package dev.baton.definitions.calendar;

import org.jspecify.annotations.NullMarked;
