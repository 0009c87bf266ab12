package dev.bt.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.array.ObjectMethods;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Arrays and objects, with all their changes of storage, against the JDK's plain collections. */
class ContainerModelTest {
    private static final int STEPS = 120;

    private record Twin(BtArray array, List<Object> model) {}

    @Property(tries = 1000, seed = "51")
    void anArrayAndItsSnapshotsBehaveLikeLists(@ForAll long seed) {
        Random random = new Random(seed);
        Function<Random, Object> values = values(random);
        List<Twin> twins = new ArrayList<>(List.of(new Twin(new BtArray(random.nextInt(4)), new ArrayList<>())));
        for (int step = 0; step < STEPS; step++) {
            Twin twin = twins.get(random.nextInt(twins.size()));
            if (random.nextInt(8) == 0) {
                twins.add(copy(twin, random));
                twins.remove(twins.size() > 3 ? twins.get(random.nextInt(twins.size())) : null);
            } else {
                change(twin.array, twin.model, random, values);
            }
            for (Twin each : twins) {
                assertThat(Arrays.asList(each.array.toArray())).isEqualTo(each.model);
            }
        }
    }

    private static Twin copy(Twin twin, Random random) {
        if (random.nextInt(3) > 0) {
            return new Twin(twin.array.snapshot(), new ArrayList<>(twin.model));
        }
        int from = random.nextInt(twin.model.size() + 1);
        int to = random.nextInt(from, twin.model.size() + 1);
        BtArray copy = new BtArray();
        copy.takeOver(
                random.nextBoolean()
                        ? twin.array.slice(from, to)
                        : new BtArray(to - from).addAll(twin.array, from, to));
        return new Twin(copy, new ArrayList<>(twin.model.subList(from, to)));
    }

    private static void change(BtArray array, List<Object> model, Random random, Function<Random, Object> values) {
        int action = random.nextInt(model.isEmpty() ? 12 : 21);
        Object value = values.apply(random);
        if (action == 0) {
            Object[] more = Stream.generate(() -> values.apply(random)).limit(6).toArray();
            BtArray source = random.nextBoolean() && model.size() >= more.length ? array : BtArray.of(more);
            model.addAll(Arrays.asList(source.toArray()).subList(1, more.length));
            array.addAll(source, 1, more.length);
        } else if (action < 5) {
            array.add(value);
            model.add(value);
        } else if (action < 12) {
            int at = random.nextInt(model.size() + 1);
            int removed = random.nextInt(Math.min(4, model.size() - at + 1));
            List<Object> inserted = Stream.generate(() -> values.apply(random))
                    .limit(random.nextInt(5))
                    .toList();
            array.splice(at, removed, inserted.toArray());
            model.subList(at, at + removed).clear();
            model.addAll(at, inserted);
        } else if (action < 14) {
            int at = random.nextInt(model.size());
            array.set(at, value);
            model.set(at, value);
        } else if (action < 17) {
            array.dropFirst();
            model.remove(0);
        } else if (action < 20) {
            array.dropLast();
            model.remove(model.size() - 1);
        } else {
            array.clear();
            model.clear();
        }
    }

    @Property(tries = 500, seed = "52")
    void anObjectAndItsCopiesBehaveLikeOrderedMaps(@ForAll long seed) {
        Random random = new Random(seed);
        Function<Random, Object> values = values(random);
        BtObject object = BtObject.of(Shape.of(List.of("k1", "2")), 1L, "two");
        Map<String, Object> model = new LinkedHashMap<>();
        model.put("k1", 1L);
        model.put("2", "two");
        BtObject earlier = object.copy();
        Map<String, Object> earlierModel = new LinkedHashMap<>(model);
        for (int step = 0; step < STEPS; step++) {
            String key = List.of("", "", "k", "-", "0", "922337203685477580", "-922337203685477580")
                            .get(random.nextInt(7))
                    + random.nextInt(10);
            int action = random.nextInt(40);
            assertThat(object.get(key)).isEqualTo(model.get(key));
            if (action < 18) {
                Object value = values.apply(random);
                object.put(key, value);
                model.put(key, value);
            } else if (action < 36) {
                assertThat(object.remove(key)).isEqualTo(model.remove(key));
            } else if (action < 39) {
                assertSameEntries(earlier, earlierModel);
                earlierModel = new LinkedHashMap<>(model);
                BtObject copy = random.nextInt(3) > 0
                        ? object.copy(random.nextInt(3))
                        : ObjectMethods.concat(new BtObject(), object);
                boolean changesCopy = random.nextBoolean();
                earlier = changesCopy ? object : copy;
                object = changesCopy ? copy : object;
            } else {
                object.clear();
                model.clear();
            }
            assertThat(object.size()).isEqualTo(model.size());
        }
        assertSameEntries(object, model);
    }

    private static void assertSameEntries(BtObject object, Map<String, Object> model) {
        List<Map.Entry<String, Object>> entries = new ArrayList<>();
        for (int i = 0; i < object.size(); i++) {
            entries.add(Map.entry(object.keyAt(i), object.valueAt(i)));
        }
        assertThat(entries).isEqualTo(new ArrayList<>(model.entrySet()));
    }

    /** Mostly values of one type, so that compact storage lasts for a while before it is given up. */
    private static Function<Random, Object> values(Random random) {
        int usual = random.nextInt(4);
        return source -> switch (source.nextInt(40) == 0 ? source.nextInt(4) : usual) {
            case 0 -> (Object) source.nextLong();
            case 1 -> (Object) source.nextDouble();
            case 2 -> (Object) source.nextBoolean();
            default -> "s" + source.nextInt(100);
        };
    }
}
