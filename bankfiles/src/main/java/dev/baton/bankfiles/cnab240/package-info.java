/**
 * FEBRABAN's CNAB 240 for payments in Brazil: the remessa that is sent and the retorno that answers
 * it.
 */
@NullMarked
package dev.baton.bankfiles.cnab240;

import org.jspecify.annotations.NullMarked;
