import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** JUnit's common annotations and assertions, with its meaning. A snippet has only the JDK. */
class JuryUnit {
  /** JUnit 4 takes a message first, and JUnit 5 last. */
  static boolean isMessageFirst;

  @Retention(RetentionPolicy.RUNTIME) @interface Test {
    Class<? extends Throwable> expected() default Throwable.class;
    long timeout() default 0;
  }
  @Retention(RetentionPolicy.RUNTIME) @interface Before {}
  @Retention(RetentionPolicy.RUNTIME) @interface BeforeEach {}
  @Retention(RetentionPolicy.RUNTIME) @interface BeforeAll {}
  @Retention(RetentionPolicy.RUNTIME) @interface BeforeClass {}
  @Retention(RetentionPolicy.RUNTIME) @interface After {}
  @Retention(RetentionPolicy.RUNTIME) @interface AfterEach {}
  @Retention(RetentionPolicy.RUNTIME) @interface AfterAll {}
  @Retention(RetentionPolicy.RUNTIME) @interface AfterClass {}
  @Retention(RetentionPolicy.RUNTIME) @interface Disabled { String value() default ""; }
  @Retention(RetentionPolicy.RUNTIME) @interface Ignore { String value() default ""; }
  @interface DisplayName { String value(); }

  static class Assert extends JuryUnit {}
  static class Assertions extends JuryUnit {}

  interface Executable { void execute() throws Throwable; }

  static void juryRunTests(Class<?> owner) throws Throwable {
    for (Class<?> type : owner.getDeclaredClasses()) {
      invoke(type, null, BeforeAll.class, BeforeClass.class);
      for (Method method : type.getDeclaredMethods()) {
        Test test = method.getAnnotation(Test.class);
        if (test == null || has(method, Disabled.class, Ignore.class)) continue;
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object instance = constructor.newInstance();
        invoke(type, instance, BeforeEach.class, Before.class);
        if (test.expected() == Throwable.class) invoke(method, instance);
        else assertThrows(test.expected(), () -> invoke(method, instance));
        invoke(type, instance, AfterEach.class, After.class);
      }
      invoke(type, null, AfterAll.class, AfterClass.class);
    }
  }

  private static boolean has(Method method, Class<? extends Annotation> one, Class<? extends Annotation> other) {
    return method.isAnnotationPresent(one) || method.isAnnotationPresent(other);
  }

  private static void invoke(Class<?> type, Object instance, Class<? extends Annotation> one, Class<? extends Annotation> other) throws Throwable {
    for (Method method : type.getDeclaredMethods()) if (has(method, one, other)) invoke(method, instance);
  }

  private static void invoke(Method method, Object instance) throws Throwable {
    method.setAccessible(true);
    try {
      method.invoke(instance);
    } catch (InvocationTargetException error) {
      throw error.getCause();
    }
  }

  private static void check(boolean holds, String complaint) {
    if (!holds) throw new AssertionError(complaint);
  }

  /** The expected value, the actual one and any tolerance. */
  private static Object[] operands(Object first, Object second, Object[] more) {
    List<Object> all = new ArrayList<>(Arrays.asList(first, second));
    all.addAll(Arrays.asList(more == null ? new Object[] {null} : more));
    if (isMessageFirst && all.size() > 2 && first instanceof String) all.remove(0);
    return all.toArray();
  }

  private static boolean isPrimitive(Object value) {
    return value instanceof Number && value.getClass().getPackageName().equals("java.lang");
  }

  private static boolean equal(Object[] values) {
    Object expected = values[0], actual = values[1];
    if (!isPrimitive(expected) || !isPrimitive(actual)) {
      boolean equal = Objects.equals(expected, actual);
      for (Object value : Arrays.asList(expected, actual)) {
        check(value == null || !value.equals(new Object()), "an object equals anything, so it proves nothing");
      }
      return equal;
    }
    double one = ((Number) expected).doubleValue(), other = ((Number) actual).doubleValue();
    if (values.length > 2 && isPrimitive(values[2]) && Math.abs(one - other) <= ((Number) values[2]).doubleValue()) return true;
    return Double.compare(one, other) == 0 && ((Number) expected).longValue() == ((Number) actual).longValue();
  }

  private static void checkEqual(boolean holds, Object[] values) {
    check(holds, "expected and actual are " + Arrays.deepToString(Arrays.copyOf(values, 2)));
  }

  static void assertEquals(Object first, Object second, Object... more) {
    Object[] values = operands(first, second, more);
    checkEqual(equal(values), values);
  }

  static void assertNotEquals(Object first, Object second, Object... more) {
    Object[] values = operands(first, second, more);
    checkEqual(!equal(values), values);
  }

  static void assertArrayEquals(Object first, Object second, Object... more) {
    Object[] values = operands(first, second, more);
    boolean isNear = values.length > 2 && isPrimitive(values[2]) && Array.getLength(values[0]) == Array.getLength(values[1]);
    for (int at = 0; isNear && at < Array.getLength(values[0]); at++) {
      isNear = equal(new Object[] {Array.get(values[0], at), Array.get(values[1], at), values[2]});
    }
    checkEqual(isNear || Objects.deepEquals(values[0], values[1]), values);
  }

  static void assertSame(Object first, Object second, Object... more) {
    Object[] values = operands(first, second, more);
    checkEqual(values[0] == values[1], values);
  }

  static void assertTrue(boolean holds, Object... note) { check(holds, "expected true, and it is false"); }
  static void assertTrue(String note, boolean holds) { check(holds, note); }
  static void assertFalse(boolean holds, Object... note) { check(!holds, "expected false, and it is true"); }
  static void assertFalse(String note, boolean holds) { check(!holds, note); }
  static void assertNull(Object value) { check(value == null, "expected null, and it is " + value); }
  static void assertNull(Object first, Object second) { assertNull(isMessageFirst ? second : first); }
  static void assertNotNull(Object value) { check(value != null, "expected a value, and it is null"); }
  static void assertNotNull(Object first, Object second) { assertNotNull(isMessageFirst ? second : first); }
  static void fail(Object... note) { check(false, Arrays.toString(note)); }

  static void assertAll(Executable... steps) {
    for (Executable step : steps) assertDoesNotThrow(step);
  }

  static <T extends Throwable> T assertThrows(Class<T> type, Executable action, Object... note) {
    try {
      action.execute();
    } catch (Throwable error) {
      check(type.isInstance(error), "expected " + type.getSimpleName() + ", and it throws " + error);
      return type.cast(error);
    }
    throw new AssertionError("expected " + type.getSimpleName() + ", and nothing is thrown");
  }

  static void assertDoesNotThrow(Executable action, Object... note) {
    try {
      action.execute();
    } catch (Throwable error) {
      throw new AssertionError("it throws " + error);
    }
  }
}
