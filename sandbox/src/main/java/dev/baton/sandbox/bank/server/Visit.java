package dev.baton.sandbox.bank.server;

import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;
import org.apache.sshd.sftp.server.SftpSubsystem;
import org.apache.sshd.sftp.server.SftpSubsystemConfigurator;

/** One client's session: SSHD's own SFTP, with each step passed through the server's faults. */
final class Visit extends SftpSubsystem {
  private interface Work<T> {
    T run() throws IOException;
  }

  private interface Action {
    void run() throws IOException;
  }

  private final BankServer server;

  /** The paths that are open for writing, by handle. */
  private final Map<String, String> writing = new HashMap<>();

  private boolean dropped;

  Visit(ChannelSession channel, SftpSubsystemConfigurator configurator, BankServer server) {
    super(channel, configurator);
    this.server = server;
  }

  @Override
  protected void doProcess(Buffer request, int length, int type, int id) throws IOException {
    // Pipelined requests may be queued behind the one that was cut off.
    if (!dropped) {
      super.doProcess(request, length, type, id);
    }
  }

  @Override
  protected void send(Buffer answer) throws IOException {
    if (!dropped) {
      super.send(answer);
    }
  }

  @Override
  protected String doOpen(int id, String path, int flags, int access, Map<String, Object> given)
      throws IOException {
    if ((access & SftpConstants.ACE4_WRITE_DATA) == 0) {
      return super.doOpen(id, path, flags, access, given);
    }
    return step(
        Step.OPEN,
        () -> {
          synchronized (server.lock()) {
            String handle = super.doOpen(id, path, flags, access, given);
            writing.put(handle, path);
            server.opened(path);
            return handle;
          }
        });
  }

  @Override
  protected void doWrite(
      int id, String handle, long offset, int length, byte[] data, int from, int remaining)
      throws IOException {
    act(Step.WRITE, () -> super.doWrite(id, handle, offset, length, data, from, remaining));
  }

  @Override
  protected void doClose(int id, String handle) throws IOException {
    String path = writing.get(handle);
    if (path == null) {
      super.doClose(id, handle);
      return;
    }
    act(
        Step.CLOSE,
        () -> {
          super.doClose(id, handle);
          writing.remove(handle);
          server.closed(path);
        });
  }

  @Override
  protected void doRename(int id, String from, String to, Collection<CopyOption> options)
      throws IOException {
    act(
        Step.RENAME,
        () -> {
          super.doRename(id, from, to, options);
          server.changed();
        });
  }

  @Override
  protected void doRemoveFile(int id, String path) throws IOException {
    act(Step.REMOVE, () -> super.doRemoveFile(id, path));
  }

  @Override
  protected String doOpenDir(int id, String path, Path folder, LinkOption... options)
      throws IOException {
    return step(Step.LIST, () -> super.doOpenDir(id, path, folder, options));
  }

  @Override
  protected Map<String, Object> doStat(int id, String path, int flags) throws IOException {
    return step(Step.STAT, () -> super.doStat(id, path, flags));
  }

  @Override
  protected Map<String, Object> doLStat(int id, String path, int flags) throws IOException {
    return step(Step.STAT, () -> super.doLStat(id, path, flags));
  }

  @Override
  protected Map<String, Object> doFStat(int id, String handle, int flags) throws IOException {
    return step(Step.STAT, () -> super.doFStat(id, handle, flags));
  }

  @Override
  protected int doRead(
      int id, String handle, long at, int length, byte[] to, int from, AtomicReference<Boolean> eof)
      throws IOException {
    return step(Step.READ, () -> super.doRead(id, handle, at, length, to, from, eof));
  }

  /** What was written stays when the connection goes, and the bank may find it complete. */
  @Override
  protected void closeAllHandles() {
    super.closeAllHandles();
    Thread.interrupted();
    writing.values().forEach(server::closed);
    writing.clear();
  }

  private void act(Step step, Action action) throws IOException {
    step(
        step,
        () -> {
          action.run();
          return step;
        });
  }

  private <T> T step(Step step, Work<T> work) throws IOException {
    Faults.Fate fate = server.faults().of(step);
    Hold hold = fate.hold();
    if (hold == null) {
      return meet(fate.kind(), work);
    }
    hold.enter();
    try {
      return meet(fate.kind(), work);
    } finally {
      hold.leave();
    }
  }

  private <T> T meet(Faults.Kind kind, Work<T> work) throws IOException {
    return switch (kind) {
      case NONE -> work.run();
      case FORBID -> throw new SftpException(SftpConstants.SSH_FX_PERMISSION_DENIED, "Forbidden.");
      case SKIP -> throw new SftpException(SftpConstants.SSH_FX_OK, "");
      case DROP_BEFORE -> throw drop();
      case DROP_AFTER -> {
        try {
          work.run();
        } catch (IOException refusal) {
          throw drop();
        }
        throw drop();
      }
      case FAIL_AFTER -> {
        work.run();
        throw new SftpException(SftpConstants.SSH_FX_FAILURE, "Failure.");
      }
    };
  }

  /** The bank acts first, so that its books are settled by the time the client notices. */
  private IOException drop() {
    dropped = true;
    closeAllHandles();
    getServerSession().close(true);
    return new IOException("The connection was cut on purpose.");
  }
}
