import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** What each test inherits. */
class Jury extends JuryUnit {
  public static void main(String[] arguments) throws Throwable {
    String name = Jury.class.getName() + "Test" + System.getenv("JURY_TEST");
    ((Jury) Class.forName(name).getDeclaredConstructor().newInstance()).juryRun();
    System.out.flush();
    System.exit(0);
  }

  void juryRun() throws Throwable {}

  static void juryReport(String label, Object value) throws Exception {
    String line = label + " " + show(value, new ArrayList<>()) + "\n";
    Files.writeString(Path.of(System.getenv("JURY_RESULT")), line, StandardOpenOption.APPEND);
  }

  private static String show(Object value, List<Object> above) throws Exception {
    if (value == null || value instanceof Number || value instanceof Boolean || value instanceof Enum) {
      return String.valueOf(value);
    }
    if (value instanceof CharSequence || value instanceof Character) {
      String text = value.toString().replace("\\", "\\\\").replace("\"", "\\\"");
      return "\"" + text.replace("\n", "\\n").replace("\r", "\\r") + "\"";
    }
    for (Object outer : above) if (outer == value) return "cycle";
    above.add(value);
    String text = showParts(value, value.getClass(), above);
    above.remove(above.size() - 1);
    return text;
  }

  private static String showParts(Object value, Class<?> type, List<Object> above) throws Exception {
    List<String> parts = new ArrayList<>();
    if (value instanceof Optional) {
      Object held = ((Optional<?>) value).orElse(null);
      return held == null ? "null" : "Optional.of(" + show(held, above) + ")";
    } else if (type.isArray()) {
      for (int at = 0; at < Array.getLength(value); at++) parts.add(show(Array.get(value, at), above));
    } else if (value instanceof Collection) {
      for (Object item : (Collection<?>) value) parts.add(show(item, above));
    } else if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        parts.add(show(entry.getKey(), above) + ": " + show(entry.getValue(), above));
      }
    } else if (type.isSynthetic() || type.getModule().isNamed()) {
      boolean isAddress = value.toString().contains("@");
      return isAddress ? "?" : type.getSimpleName() + "(" + show(value.toString(), above) + ")";
    } else {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
        field.setAccessible(true);
        parts.add(field.getName() + ": " + show(field.get(value), above));
      }
      return parts.isEmpty() ? "?" : type.getSimpleName() + "{" + String.join(", ", parts) + "}";
    }
    if (!(value instanceof Set || value instanceof Map)) return parts.toString();
    Collections.sort(parts);
    return "{" + String.join(", ", parts) + "}";
  }

  static void assertEqual(Object left, Object right, Object... note) throws Exception {
    String one = show(left, new ArrayList<>());
    String other = show(right, new ArrayList<>());
    if (!one.equals(other)) throw new AssertionError("left is " + one + " and right is " + other);
  }
}
