package dev.bt.servlet.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Flashes alone neither make a session nor keep one from ending. */
class SessionMergeTest {
    private static final String SIGNED_IN = "1;t;{\"user\":1}";
    private static final String ONLY_A_FLASH = "1;;{\"dev.bt.flash:note\":1}";

    @Test
    void aLogoutThatLeavesAFlashWinsInEitherOrder() {
        String changed = "1;t;{\"user\":2}";

        assertThat(new SessionMerge(SIGNED_IN, changed, false).apply(ONLY_A_FLASH))
                .isEqualTo(ONLY_A_FLASH);
        assertThat(new SessionMerge(SIGNED_IN, ONLY_A_FLASH, false).apply(changed))
                .isEqualTo(ONLY_A_FLASH);
    }

    @Test
    void readingTheOnlyFlashKeepsAParallelChangeInEitherOrder() {
        String changed = "1;;{\"cart\":1,\"dev.bt.flash:note\":1}";

        assertThat(new SessionMerge(ONLY_A_FLASH, null, false).apply(changed)).isEqualTo("1;;{\"cart\":1}");
        assertThat(new SessionMerge(ONLY_A_FLASH, changed, false).apply(null)).isEqualTo("1;;{\"cart\":1}");
    }
}
