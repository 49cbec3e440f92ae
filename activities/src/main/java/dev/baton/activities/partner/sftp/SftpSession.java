package dev.baton.activities.partner.sftp;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.stream.Explained;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;
import org.apache.sshd.sftp.client.impl.SftpInputStreamAsync;

/** One login to a partner's server, for one thread. Whatever it throws is a {@link JobFailure}. */
public final class SftpSession implements AutoCloseable {
  private static final int MOST_FILES = 100_000;
  private static final int BLOCK_BYTES = 32_000;

  private final Dialler dialler;
  private final SftpSettings settings;
  private final Remote remote;

  private SftpSession(Dialler dialler, SftpSettings settings, Remote remote) {
    this.dialler = dialler;
    this.settings = settings;
    this.remote = remote;
  }

  public static SftpSession open(String partner, SftpSettings settings) {
    Dialler dialler = new Dialler(partner, settings);
    try {
      return new SftpSession(dialler, settings, new Remote(partner, dialler.dial()));
    } catch (RuntimeException e) {
      dialler.close();
      throw e;
    }
  }

  /**
   * A try at delivering a file to the upload folder. This call does nothing on the server.
   *
   * @param tag goes into the temporary name. No other try may use it, and with it a later session
   *     can {@link Delivery#discard} this one
   */
  public Delivery delivery(String name, String tag) {
    return new Delivery(remote, settings, name, tag);
  }

  /** The files in the download folder, by name. */
  public List<RemoteFile> list() {
    List<RemoteFile> files = new ArrayList<>();
    try (SftpClient.CloseableHandle folder = remote.sftp().openDir(downloads())) {
      for (List<SftpClient.DirEntry> page; (page = remote.sftp().readDir(folder)) != null; ) {
        page.stream()
            .filter(it -> Remote.isName(it.getFilename()) && !it.getAttributes().isDirectory())
            .forEach(it -> files.add(RemoteFile.of(it.getFilename(), it.getAttributes())));
        if (files.size() > MOST_FILES) {
          throw JobFailure.halt(
              "%s has more than %d files in %s. Have the old ones moved away."
                  .formatted(remote.server(), MOST_FILES, downloads()));
        }
      }
    } catch (IOException e) {
      throw remote.failure("list " + downloads(), e);
    }
    files.sort(Comparator.comparing(RemoteFile::name));
    return files;
  }

  /** Empty if the download folder has no such file, or the server will not say. */
  public Optional<RemoteFile> stat(String name) {
    return remote.stat(download(name), aFile()).map(file -> RemoteFile.of(name, file));
  }

  /** Streams a file to its present end, with no stat. Empty if it is gone. */
  public Optional<InputStream> read(RemoteFile file) {
    String path = download(file.name());
    try {
      var sftp = (AbstractSftpClient) remote.sftp();
      var handle = sftp.open(path, SftpClient.OpenMode.Read);
      // The size only tells it how far to read ahead.
      var bytes =
          new SftpInputStreamAsync(sftp, BLOCK_BYTES, 0, file.size().orElse(0L), path, handle);
      return Optional.of(new Explained(bytes, e -> remote.failure("read " + aFile(), e)));
    } catch (IOException e) {
      if (Answers.absent(e)) {
        return Optional.empty();
      }
      throw remote.failure("read " + aFile(), e);
    }
  }

  /** Removes a file from the download folder. False if it was gone. */
  public boolean remove(String name) {
    return remote.remove(download(name), aFile());
  }

  private String download(String name) {
    return Remote.path(downloads(), name);
  }

  private String aFile() {
    return "a file in " + downloads();
  }

  /** It has no default, since receiving removes files, and could remove those just sent. */
  private String downloads() {
    if (settings.downloadFolder().isEmpty()) {
      throw JobFailure.halt(
          "Set baton.partners.%s.sftp.downloadFolder to the folder where the partner leaves files."
              .formatted(remote.partner()));
    }
    return settings.downloadFolder();
  }

  /** Ends the connection at once. Another thread may call it, to stop a step that is under way. */
  @Override
  public void close() {
    dialler.close();
  }
}
