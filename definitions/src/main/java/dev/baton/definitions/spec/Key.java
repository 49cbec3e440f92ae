package dev.baton.definitions.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a record's component as a YAML key, to the loader and to the JSON Schema. A key that is
 * left out takes its default; without one, it is empty if it is a list or a map, and else null.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Key {
  /** What an editor shows for the key. */
  String value();

  boolean required() default false;

  /** As it would be written in YAML. */
  String byDefault() default "";

  /** What its text looks like; for a list, each item; for a map, each key. */
  Form form() default Form.TEXT;

  /** For a mapping: whether the value of its first key may be written in its place. */
  boolean orFirstKey() default false;

  /** For a SQL file: the parameters that it has besides those of every query. */
  String[] parameters() default {};

  long min() default 0;

  long max() default Long.MAX_VALUE;
}
