/**
 * Who is paid and where: names and bank accounts, checked on creation. A name may be respelled or
 * cut to fit a file; an account number never is.
 */
@NullMarked
package dev.baton.bankfiles.payee;

import org.jspecify.annotations.NullMarked;
