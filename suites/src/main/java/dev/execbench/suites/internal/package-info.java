/** What every suite shares: settings, templates, data and self-correction. Not API. */
@NullMarked
package dev.execbench.suites.internal;

import org.jspecify.annotations.NullMarked;
