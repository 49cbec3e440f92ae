package dev.baton.sandbox;

import java.util.List;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Applies to every test of this module: a client that would call out fails instead. */
public final class OnLoopback implements BeforeAllCallback {
  @Override
  public void beforeAll(ExtensionContext context) {
    LoopbackOnly.enforce(List.of());
  }
}
