/**
 * Streams whose failures say which system failed, so that copying from one system to another blames
 * the right one.
 */
@NullMarked
package dev.baton.activities.partner.stream;

import org.jspecify.annotations.NullMarked;
