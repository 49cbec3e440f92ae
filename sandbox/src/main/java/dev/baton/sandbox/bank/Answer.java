package dev.baton.sandbox.bank;

/**
 * What a bank can say. NACHA, CPA 005 and ABA have no status file of their own, so their banks say
 * the first five in a pain.002, as many do.
 */
public enum Answer {
  /** The file passed technical checks. CNAB has no such step. */
  ACKNOWLEDGE,
  /** The file will be paid. */
  ACCEPT,
  /** The file is refused for want of funds. */
  REFUSE_FILE,
  /** The file was seen before. */
  DUPLICATE_FILE,
  /** These entries are refused for a bad account. */
  REFUSE,
  /** These entries were seen before. Not in CPA 005 or ABA. */
  DUPLICATE,
  /** These entries were paid. In SEPA and CNAB only. */
  PAY,
  /** These entries came back from a closed account. */
  RETURN,
  /** These entries were paid, but their account numbers should end in one more 9. In NACHA only. */
  CHANGE
}
