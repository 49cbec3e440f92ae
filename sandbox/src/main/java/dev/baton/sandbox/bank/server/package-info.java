/** A partner's SFTP server on loopback, which can forbid, hold or cut off each step of a client. */
@NullMarked
package dev.baton.sandbox.bank.server;

import org.jspecify.annotations.NullMarked;
