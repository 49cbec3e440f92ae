package dev.baton.activities.payout.restore;

import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.activities.payout.file.FileFolder;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Fact;

/** Replays the facts about a file's building and delivery. */
public record FileReplay(Books books, PartnerBucket bucket) implements Replay {
  @Override
  public boolean replay(Partner partner, Fact fact) {
    if (fact instanceof Fact.Received || fact instanceof Fact.Settled) {
      return false;
    }
    if (fact instanceof Fact.Built built) {
      FileFolder folder = new FileFolder(bucket, built.file().folder(), built.objects());
      books.manifests().restore(built.file(), part -> folder.checked(part.object()).get());
    }
    books.files().apply(fact);
    return true;
  }
}
