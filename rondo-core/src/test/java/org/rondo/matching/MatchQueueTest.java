package org.rondo.matching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchQueueTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsWhatALinearSearchFindsAsItGrowsAndShrinks(boolean entriesHaveWildcards) {
        Random random = new Random(7);
        MatchQueue<Envelope> queue = new MatchQueue<>(entriesHaveWildcards);
        List<Envelope> model = new ArrayList<>();
        for (int step = 0; step < 60_000; step++) {
            boolean growing = step / 3000 % 3 == 0;
            if (random.nextInt(10) < (growing ? 8 : 2)) {
                model.add(envelope(random, entriesHaveWildcards));
                queue.add(model.getLast());
                continue;
            }
            Envelope query = envelope(random, !entriesHaveWildcards);
            Envelope oldest = model.stream()
                    .filter(entry -> entry.matches(query.context, query.peer, query.tag))
                    .findFirst()
                    .orElse(null);
            assertThat(queue.find(query.context, query.peer, query.tag)).isSameAs(oldest);
            if (model.isEmpty()) continue;
            Envelope leaving = oldest != null ? oldest : model.get(random.nextInt(model.size()));
            model.remove(leaving);
            queue.remove(leaving);
        }
    }

    private static Envelope envelope(Random random, boolean wildcards) {
        Envelope envelope = new Envelope();
        envelope.context = random.nextInt(3);
        envelope.peer = wildcards && random.nextInt(4) == 0 ? Group.ANY_SOURCE : random.nextInt(30);
        envelope.tag = wildcards && random.nextInt(8) == 0 ? Group.ANY_TAG : 1024 * random.nextInt(60);
        return envelope;
    }
}
