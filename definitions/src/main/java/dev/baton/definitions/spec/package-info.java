/** One record per job kind. The YAML keys and the JSON Schema both come from these records. */
@NullMarked
package dev.baton.definitions.spec;

import org.jspecify.annotations.NullMarked;
