package dev.baton.activities.partner.sftp;

import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_CONNECTION_LOST;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_NO_CONNECTION;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_NO_SUCH_FILE;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_NO_SUCH_PATH;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_OP_UNSUPPORTED;
import static org.apache.sshd.sftp.common.SftpConstants.SSH_FX_PERMISSION_DENIED;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.util.Optional;
import java.util.Set;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;

/** What an exception says of the server's answer. The server's own words are never repeated. */
final class Answers {
  private Answers() {}

  /** The server answered no. Otherwise the answer was lost. */
  static boolean refused(Exception e) {
    return status(e).isPresent();
  }

  static boolean absent(Exception e) {
    return status(e).filter(Set.of(SSH_FX_NO_SUCH_FILE, SSH_FX_NO_SUCH_PATH)::contains).isPresent();
  }

  static boolean forbidden(Exception e) {
    return status(e)
        .filter(Set.of(SSH_FX_PERMISSION_DENIED, SSH_FX_OP_UNSUPPORTED)::contains)
        .isPresent();
  }

  static String words(Exception e) {
    if (absent(e)) {
      return "it has no such file or folder";
    }
    if (forbidden(e)) {
      return "it does not allow that";
    }
    Throwable root = Throwables.getRootCause(e);
    if (root instanceof UnresolvedAddressException) {
      return "the name is not known";
    }
    if (root instanceof ConnectException) {
      return "nothing accepts connections there";
    }
    return status(e)
        .map(status -> "it answered " + SftpConstants.getStatusName(status))
        .orElse("the connection was lost or timed out");
  }

  private static Optional<Integer> status(Exception e) {
    return Throwables.getCausalChain(e).stream()
        .filter(IOException.class::isInstance)
        .findFirst()
        .filter(SftpException.class::isInstance)
        .map(refusal -> ((SftpException) refusal).getStatus())
        // These two are a gateway's or the client's way of saying that no answer came.
        .filter(status -> status != SSH_FX_NO_CONNECTION && status != SSH_FX_CONNECTION_LOST);
  }
}
