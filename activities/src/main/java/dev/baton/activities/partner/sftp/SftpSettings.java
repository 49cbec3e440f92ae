package dev.baton.activities.partner.sftp;

import static dev.baton.activities.partner.setting.Section.between;
import static dev.baton.activities.partner.setting.Section.matching;

import dev.baton.activities.partner.setting.Section;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * The settings under a partner's {@code sftp}.
 *
 * @param timeout for connecting, for logging in, and for each answer
 */
public record SftpSettings(
    String host,
    int port,
    HostKeys hostKeys,
    Login login,
    Mode delivery,
    String uploadFolder,
    String downloadFolder,
    String temporaryFolder,
    String temporarySuffix,
    Duration timeout) {

  /** The step that shows a file to the partner. */
  public enum Mode {
    /** Renaming it, from a name or folder that the partner ignores. */
    RENAME,
    /** Writing it under its own name. */
    DIRECT
  }

  /** What stands in for a faulty value is never used: the worker stops. */
  public static SftpSettings read(Section keys) {
    String uploads = folder(keys, "sftp.uploadFolder").orElse(".");
    return new SftpSettings(
        keys.required(
                "sftp.host",
                "the server's bare name or address",
                matching("[\\w.-]+|[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*"))
            .orElse(""),
        keys.optional("sftp.port", "from 1 to 65535", between(1, 65_535)).orElse(22L).intValue(),
        keys.required(
                "sftp.hostKey",
                "the server's keys, each as an OpenSSH line or a SHA256: fingerprint",
                HostKeys::parse)
            .orElse(new HostKeys(Set.of(), Set.of())),
        Login.read(keys),
        // No default is safe: a bank that takes temporary files too would be sent each retry.
        keys.required(
                "sftp.delivery",
                "rename, if the partner ignores the temporary name, or else direct",
                Section.oneOf(Mode.values()))
            .orElse(Mode.DIRECT),
        uploads,
        folder(keys, "sftp.downloadFolder").orElse(""),
        folder(keys, "sftp.temporaryFolder").orElse(uploads),
        keys.optional("sftp.temporarySuffix", "an ending such as .tmp", matching("[\\w.~-]+"))
            .orElse(".part"),
        keys.optional("sftp.timeout", "a duration such as 90s", Section::duration)
            .orElse(Duration.ofMinutes(1)));
  }

  private static Optional<String> folder(Section keys, String key) {
    return keys.optional(key, "a folder on the server", matching("\\P{Cc}+"));
  }
}
