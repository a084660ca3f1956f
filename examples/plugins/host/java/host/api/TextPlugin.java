package host.api;

/** The service that a plugin provides. */
public interface TextPlugin {
  /** Transforms a text. */
  String apply(String text);

  /** The version of Commons Lang that the plugin runs on. */
  String libraryVersion();
}
