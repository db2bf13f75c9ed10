package logtally.mapper.derived;

import com.maxmind.db.Reader;
import java.io.IOException;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where the records of a database keep each place, and the owner of a network. The file format leaves that to the database's maker. */
final class GeoLayout {
    /** Finds one place of an address; null if it has none. */
    interface Place {
        @Nullable
        String find(Reader reader, InetAddress address) throws IOException;
    }

    private static final List<String> COUNTRY_KEYS = List.of("country_code", "country");
    private static final List<String> REGION_KEYS = List.of("region_code", "region", "state1", "state");
    private static final List<String> CITY_KEYS = List.of("city", "city_name");
    private static final List<String> NUMBER_KEYS = List.of("autonomous_system_number", "asn");
    private static final List<String> OWNER_KEYS = List.of("autonomous_system_organization", "as_name", "name");
    private static final int COUNTRY_CODE_LETTERS = 2;

    private GeoLayout() {}

    /** MaxMind's own, which DB-IP follows. */
    static Map<String, Place> nested(boolean withCities) {
        Map<String, Place> places = new LinkedHashMap<>();
        places.put("country", inNested(record -> record.country));
        if (withCities) {
            places.put("region", inNested(record -> record.region));
            places.put("city", inNested(record -> record.city));
        }
        return places;
    }

    static boolean isNested(Map<?, ?> record) {
        Object country = record.get("country");
        return country instanceof Map && ((Map<?, ?>) country).containsKey("iso_code");
    }

    /** Texts side by side, as IPinfo and ip-location-db write them. Empty if these records have no country code. */
    static Map<String, Place> flat(List<Map<?, ?>> samples) {
        // Beside a country_code, country is the name.
        String country = firstKey(COUNTRY_KEYS, samples, COUNTRY_CODE_LETTERS);
        if (country == null) {
            return Map.of();
        }
        Map<String, Place> places = new LinkedHashMap<>();
        places.put("country", inFlat(country));
        String region = firstKey(REGION_KEYS, samples, Integer.MAX_VALUE);
        if (region != null) {
            places.put("region", inFlat(region));
        }
        String city = firstKey(CITY_KEYS, samples, Integer.MAX_VALUE);
        if (city != null) {
            places.put("city", inFlat(city));
        }
        return places;
    }

    /** {@code asn} and {@code org}. Empty if these records have no number of an autonomous system. */
    static Map<String, Place> owners(List<Map<?, ?>> samples) {
        Map<String, Place> fields = new LinkedHashMap<>();
        for (String key : NUMBER_KEYS) {
            if (samples.stream().map(record -> record.get(key)).anyMatch(GeoLayout::isNumberOrText)) {
                fields.putIfAbsent("asn", numberIn(key));
            }
        }
        String owner = firstKey(OWNER_KEYS, samples, Integer.MAX_VALUE);
        if (owner != null && !fields.isEmpty()) {
            fields.put("org", inFlat(owner));
        }
        return fields;
    }

    private static boolean isNumberOrText(@Nullable Object value) {
        return value instanceof Number || value instanceof String;
    }

    /** IPinfo writes {@code AS64496} where MaxMind has the number. */
    private static Place numberIn(String key) {
        Place written = inFlat(key);
        return (reader, address) -> {
            String text = written.find(reader, address);
            return text != null && text.startsWith("AS") ? text.substring("AS".length()) : text;
        };
    }

    /** The first under which some record has a text, and none has anything but a text of up to that length. */
    private static @Nullable String firstKey(List<String> keys, List<Map<?, ?>> samples, int maxLength) {
        for (String key : keys) {
            boolean found = false;
            boolean fits = true;
            for (Map<?, ?> record : samples) {
                Object value = record.get(key);
                found |= value != null;
                fits &= value == null || (value instanceof String && ((String) value).length() <= maxLength);
            }
            if (found && fits) {
                return key;
            }
        }
        return null;
    }

    private static Place inNested(Function<GeoRecord, @Nullable String> part) {
        return (reader, address) -> {
            GeoRecord record = reader.get(address, GeoRecord.class);
            return record == null ? null : part.apply(record);
        };
    }

    private static Place inFlat(String key) {
        return (reader, address) -> {
            Map<?, ?> record = reader.get(address, Map.class);
            Object value = record == null ? null : record.get(key);
            return value == null || value.equals("") ? null : value.toString();
        };
    }
}
