package dev.baton.activities.payout.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.baton.bankfiles.payee.BankAccount;
import dev.baton.bankfiles.payee.BrazilianAccount;
import dev.baton.bankfiles.payee.SepaAccount;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tells whether money would go somewhere else than last time. The name and the address are no part
 * of it: a merchant who renames the shop has not reopened the account. Held credits keep their
 * fingerprints, so a change to how one is made would release them all.
 */
final class Fingerprint {
  private static final CharMatcher ZERO = CharMatcher.is('0');

  private Fingerprint() {}

  static String of(BankAccount account) {
    Map<String, String> columns = new TreeMap<>(account.columns());
    if (account instanceof BrazilianAccount) {
      // The file pads these with zeros anyway.
      columns.computeIfPresent("branch", (name, text) -> ZERO.trimLeadingFrom(text));
      columns.computeIfPresent("account_number", (name, text) -> ZERO.trimLeadingFrom(text));
    } else if (account instanceof SepaAccount sepa && sepa.bic().length() == 8) {
      columns.put("bic", sepa.bic() + "XXX");
    }
    return Hashing.sha256().hashString(columns.toString(), UTF_8).toString().substring(0, 16);
  }
}
