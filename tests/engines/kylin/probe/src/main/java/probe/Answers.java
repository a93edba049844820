package probe;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.Map;

/** What every probe needs to read a case and write its answer. */
final class Answers {
    private Answers() { }

    static Map<String, Object> refusal(Throwable t) {
        if (t instanceof Error || t instanceof NullPointerException) {
            throw new AssertionError("fault in the probe, not an answer", t);
        }
        return map("error_class", t.getClass().getSimpleName(), "error", t.getMessage());
    }

    static Map<String, Object> map(Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            map.put((String) pairs[i], pairs[i + 1]);
        }
        return map;
    }

    /** The raw property text under the case's "conf". */
    static Map<String, String> settings(JsonNode in) {
        Map<String, String> map = new LinkedHashMap<>();
        in.get("conf").fieldNames().forEachRemaining(key -> map.put(key, in.get("conf").get(key).asText()));
        return map;
    }

    /** Calls a method that Scala keeps private. */
    static Object call(Object target, String name, Object... args) throws ReflectiveOperationException {
        for (Method method : target.getClass().getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == args.length) {
                method.setAccessible(true);
                return method.invoke(target, args);
            }
        }
        throw new NoSuchMethodException(name);
    }
}
