/**
 * ISO 20022: SEPA credit transfers (pain.001), status reports (pain.002) and statements (camt).
 * Reading goes by element names, so versions, prefixes and namespaces do not matter.
 */
@NullMarked
package dev.baton.bankfiles.iso20022;

import org.jspecify.annotations.NullMarked;
