/** Jobs and schedules that are kept in the site's database. Only {@code JobRunner} and its parts load db-scheduler. */
@NullMarked
package dev.bt.internal.lib.jobs;

import org.jspecify.annotations.NullMarked;
