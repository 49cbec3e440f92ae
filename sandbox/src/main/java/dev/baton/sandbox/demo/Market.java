package dev.baton.sandbox.demo;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A region of the shipped payout pipelines. They are in the order in which their days begin. */
public enum Market {
  AUSTRALIA("au", "aba", "AUD"),
  EUROPE("eu", "pain.001.001.09", "EUR"),
  BRAZIL("br", "cnab240", "BRL"),
  CANADA("ca", "cpa005", "CAD"),
  US("us", "nacha", "USD");

  private final String code;
  private final String format;
  private final String currency;

  Market(String code, String format, String currency) {
    this.code = code;
    this.format = format;
    this.currency = currency;
  }

  public String partner() {
    return code + "_bank";
  }

  public String format() {
    return format;
  }

  String code() {
    return code;
  }

  String currency() {
    return currency;
  }

  String pipeline() {
    return "payouts-" + name().toLowerCase(Locale.ROOT);
  }

  List<Merchant> merchants() {
    return IntStream.rangeClosed(1, Merchant.NAMES.size())
        .mapToObj(number -> new Merchant(this, number))
        .toList();
  }
}
