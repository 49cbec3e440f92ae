package dev.baton.activities.partner.sftp;

import dev.baton.activities.job.JobFailure;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;

/** One try at giving a partner a file: {@link #stage}, record the intent, then show it. */
public final class Delivery {
  private final Remote remote;
  private final SftpClient sftp;
  private final boolean direct;
  private final String target;
  private final String temporary;

  Delivery(Remote remote, SftpSettings settings, String name, String tag) {
    this.remote = remote;
    this.sftp = remote.sftp();
    this.direct = settings.delivery() == SftpSettings.Mode.DIRECT;
    this.target = Remote.path(settings.uploadFolder(), name);
    this.temporary =
        Remote.path(settings.temporaryFolder(), name + "." + tag + settings.temporarySuffix());
  }

  /** A file that is ready, and that the partner cannot see yet. */
  public interface Staged {
    /** Shows it to the partner. It never throws, and is called once. */
    Outcome show();
  }

  /**
   * Does all that the partner cannot see: for a direct write, nothing but look. Any failure here is
   * a {@link JobFailure}, and safe to try again. It halts if the name is seen to be taken.
   */
  public Staged stage(Supplier<InputStream> content) {
    if (size().isPresent()) {
      throw JobFailure.halt(
          "%s already has %s, and Baton never replaces a file. Ask the partner what it is."
              .formatted(remote.server(), target));
    }
    if (direct) {
      return () -> write(content);
    }
    try (InputStream bytes = content.get()) {
      long sent = Upload.write(sftp, create(temporary), bytes);
      checkStaged(sent);
    } catch (IOException e) {
      takeBack();
      throw remote.failure("write " + temporary, e);
    } catch (RuntimeException e) {
      takeBack();
      throw e;
    }
    return this::rename;
  }

  /** The size under the final name, if the server shows one. Absence proves nothing. */
  public Optional<Long> size() {
    return remote.stat(target, target).map(SftpClient.Attributes::getSize);
  }

  /**
   * Removes this try's temporary file, after which its rename cannot succeed. It cannot stop a
   * direct write.
   *
   * @return false if there was none: it may have been renamed already
   */
  public boolean discard() {
    return !direct && remote.remove(temporary, temporary);
  }

  private void checkStaged(long sent) throws IOException {
    try {
      SftpClient.Attributes staged = sftp.stat(temporary);
      if (Remote.hasSize(staged) && staged.getSize() != sent) {
        throw JobFailure.retry(
            "%s kept %d of the %d bytes of %s."
                .formatted(remote.server(), staged.getSize(), sent, temporary));
      }
    } catch (IOException e) {
      // A write-only folder may also deny that the file exists. The rename will tell.
      if (!Answers.refused(e)) {
        throw e;
      }
    }
  }

  private Outcome rename() {
    try {
      sftp.rename(temporary, target);
      return new Outcome.Delivered();
    } catch (IOException | RuntimeException e) {
      // A rename may be a copy and a delete, or the bank may have swept the temporary file. So a
      // no counts only if it has a plain cause, and the file was still there to take back.
      String why = remote.couldNot("rename " + temporary + " to " + target, e);
      return (Answers.forbidden(e) || Answers.absent(e)) && takeBack()
          ? new Outcome.Refused(why)
          : new Outcome.Unknown(why);
    }
  }

  private Outcome write(Supplier<InputStream> content) {
    boolean opened = false;
    try (InputStream bytes = content.get()) {
      SftpClient.Handle file = create(target);
      opened = true;
      Upload.write(sftp, file, bytes);
      return new Outcome.Delivered();
    } catch (IOException | RuntimeException e) {
      String why =
          e instanceof JobFailure
              ? String.valueOf(e.getMessage())
              : remote.couldNot("write " + target, e);
      return !opened && Answers.refused(e) ? new Outcome.Refused(why) : new Outcome.Unknown(why);
    }
  }

  private SftpClient.Handle create(String path) throws IOException {
    return sftp.open(path, OpenMode.Write, OpenMode.Create, OpenMode.Exclusive);
  }

  private boolean takeBack() {
    try {
      return discard();
    } catch (JobFailure stillThere) {
      return false;
    }
  }
}
