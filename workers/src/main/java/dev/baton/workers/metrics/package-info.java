/** What a worker tells those who monitor it: Micrometer's meters, and the pipelines' health. */
@NullMarked
package dev.baton.workers.metrics;

import org.jspecify.annotations.NullMarked;
