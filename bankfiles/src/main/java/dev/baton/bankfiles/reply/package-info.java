/**
 * What a bank's file says, in terms common to all formats. A new format implements {@link
 * dev.baton.bankfiles.reply.ReplyFormat}.
 */
@NullMarked
package dev.baton.bankfiles.reply;

import org.jspecify.annotations.NullMarked;
