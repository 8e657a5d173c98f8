/**
 * Fetches what Maven Central does not hold into a cache for each user: wgpu-native, a software
 * Vulkan driver, and the programs that tests need. It depends on no other part of the project, and
 * no library that users depend on needs it at run time.
 */
@NullMarked
package dev.shadegrown.setup;

import org.jspecify.annotations.NullMarked;
