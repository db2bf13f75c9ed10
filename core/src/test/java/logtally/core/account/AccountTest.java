package logtally.core.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AccountTest {
    @Test
    void slicesAddUpAndKeepTheFirstRejectsInAnyOrder() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Account whole = new Account();
            List<Runnable> merges = new ArrayList<>();
            Account merged = new Account();
            for (int slices = random.nextInt(6); slices > 0; slices--) {
                Account slice = new Account();
                long linesBefore = whole.lineFeeds;
                for (int lines = random.nextInt(12); lines > 0; lines--) {
                    int fate = random.nextInt(8);
                    record(whole, fate, "reason é " + whole.lineFeeds);
                    record(slice, fate, "reason é " + (whole.lineFeeds - 1));
                }
                merges.add(() -> merged.merge(Account.decode(slice.encode()), linesBefore));
            }
            Collections.shuffle(merges, random);
            merges.forEach(Runnable::run);
            assertThat(merged).usingRecursiveComparison().isEqualTo(whole);
            assertThat(merged.lines()).isEqualTo(whole.lineFeeds);
        }
    }

    private static void record(Account account, int fate, String reason) {
        account.lineFeeds++;
        switch (fate) {
            case 0 -> account.filtered++;
            case 1 -> account.skipped++;
            case 2, 3 -> {
                if (account.rejected++ < Account.REJECTS_KEPT) {
                    account.rejects.add(new Reject(account.lineFeeds, reason));
                }
            }
            default -> {
                account.counted++;
                account.periods.add(fate - 5);
            }
        }
    }
}
