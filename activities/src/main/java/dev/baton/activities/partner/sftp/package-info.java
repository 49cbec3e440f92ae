/**
 * A partner's SFTP server. The step that shows a file stands apart, and says whether its outcome is
 * known.
 */
@NullMarked
package dev.baton.activities.partner.sftp;

import org.jspecify.annotations.NullMarked;
