package dev.baton.activities.partner.sftp;

import dev.baton.activities.job.JobFailure;
import java.io.IOException;
import java.util.Optional;
import org.apache.sshd.sftp.client.SftpClient;

/** The calls that sending and receiving share. {@code what} names a file in errors. */
record Remote(String partner, SftpClient sftp) {
  static String path(String folder, String name) {
    if (!isName(name)) {
      throw JobFailure.halt("A file's name may not be empty, or hold a slash or a line end.");
    }
    return folder.equals(".") ? name : folder.replaceFirst("/*$", "/") + name;
  }

  static boolean isName(String name) {
    return name.matches("(?!\\.\\.?$)[^/\\p{Cc}]+");
  }

  static boolean hasSize(SftpClient.Attributes file) {
    return file.getFlags().contains(SftpClient.Attribute.Size);
  }

  /** Empty if there is no such file, or the server will not say. */
  Optional<SftpClient.Attributes> stat(String path, String what) {
    try {
      return Optional.of(sftp.stat(path));
    } catch (IOException e) {
      if (Answers.refused(e)) {
        return Optional.empty();
      }
      throw failure("look for " + what, e);
    }
  }

  boolean remove(String path, String what) {
    try {
      sftp.remove(path);
      return true;
    } catch (IOException e) {
      if (Answers.absent(e)) {
        return false;
      }
      throw failure("remove " + what, e);
    }
  }

  JobFailure failure(String action, Exception e) {
    return Answers.forbidden(e) || Answers.absent(e)
        ? JobFailure.halt(couldNot(action, e) + " Check the partner's sftp settings.")
        : JobFailure.retry(couldNot(action, e));
  }

  String couldNot(String action, Exception e) {
    return "Could not %s on %s: %s.".formatted(action, server(), Answers.words(e));
  }

  String server() {
    return partner + "'s server";
  }
}
