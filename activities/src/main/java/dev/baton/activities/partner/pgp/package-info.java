/** Signing and encrypting what goes to a partner, and proving that what comes back is from them. */
@NullMarked
package dev.baton.activities.partner.pgp;

import org.jspecify.annotations.NullMarked;
