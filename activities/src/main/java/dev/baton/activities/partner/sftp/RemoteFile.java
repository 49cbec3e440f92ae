package dev.baton.activities.partner.sftp;

import java.time.Instant;
import java.util.Optional;
import org.apache.sshd.sftp.client.SftpClient;

/**
 * A file in a partner's download folder. Banks often put an account number in the name.
 *
 * @param size if the server tells it
 * @param modified by the server's clock, to the second, if it tells it
 */
public record RemoteFile(String name, Optional<Long> size, Optional<Instant> modified) {
  static RemoteFile of(String name, SftpClient.Attributes file) {
    return new RemoteFile(
        name,
        Remote.hasSize(file) ? Optional.of(file.getSize()) : Optional.empty(),
        Optional.ofNullable(file.getModifyTime()).map(time -> time.toInstant()));
  }
}
