/**
 * Reading a partner's settings from text, so that all faults are named at once and no value is ever
 * quoted.
 */
@NullMarked
package dev.baton.activities.partner.setting;

import org.jspecify.annotations.NullMarked;
