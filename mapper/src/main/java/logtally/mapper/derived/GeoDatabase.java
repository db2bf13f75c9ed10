package logtally.mapper.derived;

import com.maxmind.db.CHMCache;
import com.maxmind.db.InvalidNetworkException;
import com.maxmind.db.Networks;
import com.maxmind.db.Reader;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.parse.field.Address;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** A MaxMind database of {@code --geoip}, mapped into memory and shared by all threads. */
final class GeoDatabase {
    /** Words in the types of the databases that hold neither places nor the owners of networks. */
    private static final List<String> OTHER_TYPES = List.of("Anonymous", "Connection", "Domain");

    private static final String WANTED = "a City, Country or ASN database";
    private static final int SAMPLED_RECORDS = 1000;
    private static final String DAMAGED = "is damaged, or its records differ in their layout; download it anew";

    private final String name;
    private final Reader reader;
    private final Map<String, GeoLayout.Place> places;

    GeoDatabase(String name, Path path) {
        this.name = name;
        try {
            reader = new Reader(path.toFile(), new CHMCache());
        } catch (IOException
                | RuntimeException e) { // Catches the library's own exceptions, and any that a damaged header causes.
            throw refusal("is not a MaxMind database; give the unpacked .mmdb file", e);
        }
        List<String> type = List.of(type().split("-", -1));
        if (!Collections.disjoint(type, OTHER_TYPES) && !type.contains("Location")) {
            throw refusal("is of the type " + type() + ", which holds no places; give " + WANTED, null);
        }
        try {
            places = findPlaces();
        } catch (Failure refused) {
            throw refused;
        } catch (IOException | InvalidNetworkException | RuntimeException e) {
            throw refusal(DAMAGED, e);
        }
    }

    private String type() {
        return String.valueOf(reader.getMetadata().getDatabaseType());
    }

    /** The fields that the database's records hold, judged by the first records. */
    private Map<String, GeoLayout.Place> findPlaces() throws IOException, InvalidNetworkException {
        List<Map<?, ?>> samples = new ArrayList<>();
        Networks<Object> networks = reader.networks(Object.class);
        while (samples.size() < SAMPLED_RECORDS && networks.hasNext()) {
            Object data = networks.next().getData();
            Map<?, ?> record = data instanceof Map ? (Map<?, ?>) data : Map.of();
            if (GeoLayout.isNested(record)) {
                return nestedPlaces();
            }
            samples.add(record);
        }
        if (samples.isEmpty()) {
            return nestedPlaces();
        }
        Map<String, GeoLayout.Place> found = new LinkedHashMap<>(GeoLayout.flat(samples));
        found.putAll(GeoLayout.owners(samples));
        if (found.isEmpty()) {
            throw refusal(
                    "is of the type " + type() + ", whose records hold "
                            + samples.get(0).keySet()
                            + " and no country.iso_code, country_code or autonomous_system_number; give " + WANTED,
                    null);
        }
        return found;
    }

    /** A Country database has only the one. */
    private Map<String, GeoLayout.Place> nestedPlaces() {
        return GeoLayout.nested(!type().contains("Country"));
    }

    /** Its fields by name. */
    Map<String, Derivation> derivations() {
        Map<String, Derivation> fields = new LinkedHashMap<>();
        places.forEach((field, place) ->
                fields.put(field, new Derivation.OfField(client -> field(place, client), "client")));
        return fields;
    }

    private Field field(GeoLayout.Place place, Field client) {
        Address address = new Address();
        return new MemoizedField(client, (text, out) -> {
            String found = address.parseClient(text) ? find(place, address) : null;
            if (found != null) {
                out.append(found);
            }
            return found != null;
        });
    }

    private @Nullable String find(GeoLayout.Place place, Address address) {
        if (!address.isV4() && reader.getMetadata().getIpVersion() == 4) {
            return null; // The library would take the first 32 bits for an IPv4 address.
        }
        try {
            return place.find(reader, InetAddress.getByAddress(address.toBytes()));
        } catch (IOException | RuntimeException e) {
            throw refusal(DAMAGED, e);
        }
    }

    private Failure refusal(String reason, @Nullable Exception cause) {
        Failure failure = Failure.usage(Printable.of("--geoip " + name + " " + reason));
        if (cause != null) {
            failure.addSuppressed(cause);
        }
        return failure;
    }
}
