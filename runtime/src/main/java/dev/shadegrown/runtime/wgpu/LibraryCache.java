package dev.shadegrown.runtime.wgpu;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an unpacked library between runs, in a folder that no other user can change. Several JVMs
 * may fill it at once: each writes a file of its own and renames it.
 */
final class LibraryCache {
  private static final int STICKY = 0x200;

  private final Path directory;
  private final boolean posix;

  LibraryCache(Path home) {
    directory = home.resolve(".cache").resolve("shadegrown").resolve("natives");
    posix = home.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  /** The unpacked file; null if the folder cannot be written, or another user could change it. */
  @Nullable Path unpack(URL source, String name, long checksum, long size) {
    if (!directory.isAbsolute()) {
      return null;
    }
    try {
      if (posix) {
        Files.createDirectories(
            directory,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(directory);
      }
      Path real = directory.toRealPath();
      if (posix && !isPrivate(real)) {
        return null;
      }
      Path library = real.resolve(Long.toHexString(checksum) + '-' + name);
      if (!Files.isRegularFile(library, LinkOption.NOFOLLOW_LINKS) || Files.size(library) != size) {
        write(source, library);
      }
      return library;
    } catch (IOException e) {
      return null;
    }
  }

  private static void write(URL source, Path library) throws IOException {
    Path partial = Files.createTempFile(library.getParent(), "partial", null);
    try {
      try (InputStream in = source.openStream();
          OutputStream out = Files.newOutputStream(partial)) {
        in.transferTo(out);
      }
      Files.move(partial, library, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Whether only this user and root can change the folder, or rename one of its ancestors. */
  private static boolean isPrivate(Path folder) throws IOException {
    String user = System.getProperty("user.name");
    for (Path path = folder; path != null; path = path.getParent()) {
      PosixFileAttributes attributes = Files.readAttributes(path, PosixFileAttributes.class);
      String owner = attributes.owner().getName();
      boolean shared =
          attributes.permissions().contains(GROUP_WRITE)
              || attributes.permissions().contains(OTHERS_WRITE);
      if (!(owner.equals(user) || owner.equals("root"))) {
        return false;
      }
      if (shared
          && (path.equals(folder) || ((int) Files.getAttribute(path, "unix:mode") & STICKY) == 0)) {
        return false;
      }
    }
    return true;
  }
}
