package dev.shadegrown.setup;

import java.util.Locale;

/** The platforms that wgpu-native is released for, each with the SHA-256 of its archive. */
enum Platform {
  LINUX_X86_64("271481ef76fbf3ea09631a6079e9493636ecf813cd9c92306c44a1a452991ba1"),
  LINUX_AARCH64("a2f22248200997b69373273b10d50a58164f6ed840877289f3e46bff317b134e"),
  MACOS_X86_64("660fe9be59b555ec1d7c839e5cf8b6c71762938af61ab444a7a58dd87970dba2"),
  MACOS_AARCH64("15367c26fdbe6892db35007d39f3883593384e777360b70e6bd704cb5dedde53"),
  WINDOWS_X86_64("f14ca334b4d253881bde2605bd147f332178d705f56fbd74f81458797c77fce1"),
  WINDOWS_AARCH64("71271c3671bbcbb8935211dc18bfc1f765326d72f6d1710c93afb0d597000aa9");

  final String sha256;

  Platform(String sha256) {
    this.sha256 = sha256;
  }

  static Platform current() {
    return of(System.getProperty("os.name"), System.getProperty("os.arch"));
  }

  /** Returns the platform with these values of {@code os.name} and {@code os.arch}. */
  static Platform of(String os, String arch) {
    String system = os.startsWith("Mac") ? "macos" : os.startsWith("Windows") ? "windows" : os;
    String id = system + "-" + (arch.equals("amd64") ? "x86_64" : arch);
    for (Platform platform : values()) {
      if (platform.id().equalsIgnoreCase(id)) {
        return platform;
      }
    }
    throw new SetupException(
        "wgpu-native has no release for %s on %s. The compiler works without it: mvn install -pl processor -am"
            .formatted(os, arch));
  }

  /** Returns the name of the platform's folder in the runtime's jar. */
  String id() {
    return name().toLowerCase(Locale.ROOT).replaceFirst("_", "-");
  }

  String archive() {
    return "wgpu-" + id() + (id().startsWith("windows") ? "-msvc" : "") + "-release.zip";
  }

  String library() {
    return switch (this) {
      case LINUX_X86_64, LINUX_AARCH64 -> "libwgpu_native.so";
      case MACOS_X86_64, MACOS_AARCH64 -> "libwgpu_native.dylib";
      case WINDOWS_X86_64, WINDOWS_AARCH64 -> "wgpu_native.dll";
    };
  }
}
