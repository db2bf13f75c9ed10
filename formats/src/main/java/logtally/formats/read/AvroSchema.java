package logtally.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.formats.read.AvroType.Kind;
import logtally.formats.read.AvroType.Meaning;
import org.jspecify.annotations.Nullable;

/** Reads the schema in an Avro file's header. */
final class AvroSchema {
    private static final Map<String, Integer> TIMESTAMP_SCALES =
            Map.of("timestamp-millis", 3, "timestamp-micros", 6, "timestamp-nanos", 9);
    private static final String LOCAL = "local-";

    /** Records, enums and fixeds, by full name. */
    private final Map<String, AvroType> named = new HashMap<>();

    private AvroSchema() {}

    static AvroType parse(String text) throws IOException {
        try (JsonParser json = new JsonFactory().createParser(text)) {
            json.nextToken();
            return new AvroSchema().typeOf(tree(json), "");
        } catch (JsonProcessingException | ClassCastException | NumberFormatException e) {
            throw new IOException("its schema is malformed", e);
        }
    }

    /** Maps, lists and strings, since an object's members may come in any order. Null is the empty string. */
    private static Object tree(JsonParser json) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> members = new HashMap<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                members.put(name, tree(json));
            }
            return members;
        }
        if (json.currentToken() == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(tree(json));
            }
            return items;
        }
        return Objects.requireNonNullElse(json.getValueAsString(), "");
    }

    private AvroType typeOf(Object schema, String namespace) throws IOException {
        if (schema instanceof List) {
            AvroType union = new AvroType(Kind.UNION);
            for (Object branch : (List<?>) schema) {
                union.parts.add(typeOf(branch, namespace));
            }
            return union;
        }
        Map<?, ?> members = schema instanceof Map ? (Map<?, ?>) schema : Map.of("type", schema);
        Object name = required(members, "type");
        if (!(name instanceof String)) {
            return typeOf(name, namespace);
        }
        // A record may well be called "map" or "record".
        AvroType earlier = named.getOrDefault(fullName((String) name, namespace), named.get(name));
        Kind kind = kindCalled((String) name);
        if (earlier != null && (kind == null || schema instanceof String)) {
            return earlier;
        }
        if (kind == null) {
            throw new IOException("its schema has no type '" + Printable.of((String) name) + "'");
        }
        return define(kind, members, namespace);
    }

    private static @Nullable Kind kindCalled(String name) {
        for (Kind kind : Kind.values()) {
            if (kind != Kind.UNION && kind.name().toLowerCase(Locale.ROOT).equals(name)) {
                return kind;
            }
        }
        return name.equals("error") ? Kind.RECORD : null;
    }

    private AvroType define(Kind kind, Map<?, ?> members, String namespace) throws IOException {
        AvroType type = new AvroType(kind);
        if (kind == Kind.ARRAY || kind == Kind.MAP) {
            type.parts.add(typeOf(required(members, kind == Kind.ARRAY ? "items" : "values"), namespace));
        } else if (kind == Kind.RECORD) {
            String inner = register(type, members, namespace);
            for (Object field : (List<?>) required(members, "fields")) {
                type.names.add(quoted(required((Map<?, ?>) field, "name")));
                type.parts.add(typeOf(required((Map<?, ?>) field, "type"), inner));
            }
        } else if (kind == Kind.ENUM) {
            register(type, members, namespace);
            for (Object symbol : (List<?>) required(members, "symbols")) {
                type.names.add(quoted(symbol));
            }
        } else if (kind == Kind.FIXED) {
            register(type, members, namespace);
            type.size = Integer.parseInt((String) required(members, "size"));
        }
        setMeaning(type, members);
        return type;
    }

    /** Returns the namespace of what the type holds. */
    private String register(AvroType type, Map<?, ?> members, String outer) throws IOException {
        String name = fullName((String) required(members, "name"), optional(members, "namespace", outer));
        named.put(name, type);
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    private static String fullName(String name, String namespace) {
        return name.contains(".") || namespace.isEmpty() ? name : namespace + "." + name;
    }

    private static void setMeaning(AvroType type, Map<?, ?> members) {
        String logical = optional(members, "logicalType", "");
        Integer timestampScale = TIMESTAMP_SCALES.get(logical.replace(LOCAL, ""));
        if (type.kind == Kind.LONG && timestampScale != null) {
            type.meaning = logical.startsWith(LOCAL) ? Meaning.LOCAL_TIME : Meaning.INSTANT;
            type.scale = timestampScale;
        } else if (type.kind == Kind.INT && logical.equals("date")) {
            type.meaning = Meaning.DATE;
        } else if ((type.kind == Kind.BYTES || type.kind == Kind.FIXED) && logical.equals("decimal")) {
            type.meaning = Meaning.DECIMAL;
            type.scale = Short.parseShort(optional(members, "scale", "0"));
        }
    }

    private static String optional(Map<?, ?> members, String name, String otherwise) {
        Object value = members.get(name);
        return value instanceof String ? (String) value : otherwise;
    }

    private static Object required(Map<?, ?> members, String name) throws IOException {
        Object value = members.get(name);
        if (value == null) {
            throw new IOException("its schema lacks a '" + name + "'");
        }
        return value;
    }

    private static byte[] quoted(Object name) {
        byte[] bytes = ((String) name).getBytes(UTF_8);
        ByteBuilder json = new ByteBuilder();
        AvroDecoder.appendQuoted(Bytes.padded(bytes), 0, bytes.length, json);
        return json.toArray();
    }
}
