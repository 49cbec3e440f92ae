package dev.baton.activities.partner.sftp;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.sftp.client.RawSftpClient;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;

/**
 * Pipelined writes, each of which must be confirmed. SSHD's own stream stops waiting for a missing
 * confirmation without saying so, and many banks forbid the stat that would show it.
 */
final class Upload {
  /** With its header, this fits the packet that every server must take. */
  private static final int BLOCK_BYTES = 32_000;

  private static final int IN_FLIGHT = 64;

  private Upload() {}

  /** Writes all of the stream, closes the handle, and returns the size. */
  static long write(SftpClient sftp, SftpClient.Handle file, InputStream bytes) throws IOException {
    RawSftpClient raw = (RawSftpClient) sftp;
    Queue<Integer> unconfirmed = new ArrayDeque<>();
    byte[] block = new byte[BLOCK_BYTES];
    long size = 0;
    for (int length; (length = bytes.readNBytes(block, 0, BLOCK_BYTES)) > 0; size += length) {
      Buffer request = new ByteArrayBuffer(length + 512, false);
      request.putBytes(file.getIdentifier());
      request.putLong(size);
      request.putBytes(block, 0, length);
      unconfirmed.add(raw.send(SftpConstants.SSH_FXP_WRITE, request));
      if (unconfirmed.size() == IN_FLIGHT) {
        confirm(raw.receive(unconfirmed.remove()));
      }
    }
    for (int id : unconfirmed) {
      confirm(raw.receive(id));
    }
    // Not after a failure: closing tells the server that the file is whole.
    sftp.close(file);
    return size;
  }

  private static void confirm(Buffer answer) throws IOException {
    answer.getInt(); // length
    int type = answer.getUByte();
    answer.getInt(); // id
    int status =
        type == SftpConstants.SSH_FXP_STATUS ? answer.getInt() : SftpConstants.SSH_FX_BAD_MESSAGE;
    if (status != SftpConstants.SSH_FX_OK) {
      throw new SftpException(status, "A write was refused.");
    }
  }
}
