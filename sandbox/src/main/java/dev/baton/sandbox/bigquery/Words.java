package dev.baton.sandbox.bigquery;

import java.util.Set;

/** GoogleSQL's keywords. Every other word is quoted, so that none means something to DuckDB. */
final class Words {
  private static final Set<String> RESERVED =
      Set.of(
          """
          ALL AND ANY ARRAY AS ASC ASSERT_ROWS_MODIFIED AT BETWEEN BY CASE CAST COLLATE CONTAINS
          CREATE CROSS CUBE CURRENT DEFAULT DEFINE DESC DISTINCT ELSE END ENUM ESCAPE EXCEPT EXCLUDE
          EXISTS EXTRACT FALSE FETCH FOLLOWING FOR FROM FULL GROUP GROUPING GROUPS HASH HAVING IF
          IGNORE IN INNER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LIMIT LOOKUP MERGE
          NATURAL NEW NO NOT NULL NULLS OF ON OR ORDER OUTER OVER PARTITION PRECEDING PROTO QUALIFY
          RANGE RECURSIVE RESPECT RIGHT ROLLUP ROWS SELECT SET SOME STRUCT TABLESAMPLE THEN TO TREAT
          TRUE UNBOUNDED UNION UNNEST USING WHEN WHERE WINDOW WITH WITHIN"""
              .split("\\s+"));

  /** Words that are keywords only after another. */
  private static final Set<String> PAIRS =
      Set.of(
          "NULLS FIRST",
          "NULLS LAST",
          "CURRENT ROW",
          "GROUPING SETS",
          "NOT MATCHED",
          "BY SOURCE",
          "THEN DELETE",
          "THEN INSERT");

  private Words() {}

  static boolean isReserved(String word) {
    return RESERVED.contains(Token.fold(word));
  }

  static boolean isKeyword(Token before, Token word, Token after) {
    return word.kind() == Token.Kind.WORD
        && !before.is(".")
        && (isReserved(word.text())
            || PAIRS.contains(Token.fold(before.text() + " " + word.text()))
            || (word.is("OFFSET") && after.kind() == Token.Kind.INTEGER)
            || (word.is("VALUES") && before.is("(") && after.is("(")));
  }
}
