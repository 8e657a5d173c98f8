/* A Vulkan layer that makes one function misbehave. FAULT names it, and RESULT is the VkResult
   that its third call returns. vkCmdCopyQueryPoolResults instead never does anything. The layer
   also prints the names that a graphics debugger would get. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *(*Lookup)(void *, const char *);
typedef struct Link { struct Link *next; Lookup instance, device; } Link;
typedef struct Info { int type; struct Info *next; int function; Link *link; } Info;
/* Fits each function here, since a callee ignores the arguments that it does not declare. */
typedef int (*Function)(void *, void *, void *, void *, void *, void *);

static Lookup next_instance, next_device;
static Function real;
static int calls;

static Link *take_link(Info *info, int type) {
  while (info->type != type || info->function != 0) info = info->next;
  Link *link = info->link;
  info->link = link->next;
  return link;
}

static int create_instance(Info *info, void *allocator, void *result) {
  next_instance = take_link(info, 47)->instance;
  return ((Function) next_instance(0, "vkCreateInstance"))(info, allocator, result, 0, 0, 0);
}

static int create_device(void *adapter, Info *info, void *allocator, void *result) {
  Link *link = take_link(info, 48);
  next_device = link->device;
  return ((Function) link->instance(0, "vkCreateDevice"))(adapter, info, allocator, result, 0, 0);
}

static int faulty(void *a, void *b, void *c, void *d, void *e, void *f) {
  if (!strcmp(getenv("FAULT"), "vkCmdCopyQueryPoolResults")) return 0;
  if (++calls != 3) return real(a, b, c, d, e, f);
  if (!strcmp(getenv("FAULT"), "vkQueuePresentKHR")) real(a, b, c, d, e, f);
  return atoi(getenv("RESULT"));
}

typedef struct Label { int type; void *next; const char *name; } Label;
typedef struct Name { int type; void *next; int kind; uint64_t object; const char *name; } Name;

static void begin_label(void *commands, Label *label) {
  fprintf(stderr, "label <%s>\n", label->name);
}

static void end_label(void *commands) { fputs("label </>\n", stderr); }

static int name_object(void *device, Name *name) {
  fprintf(stderr, "object %s\n", name->name);
  return 0;
}

void *device_lookup(void *device, const char *name) {
  if (!strcmp(name, "vkGetDeviceProcAddr")) return device_lookup;
  if (strcmp(name, getenv("FAULT"))) return next_device(device, name);
  real = next_device(device, name);
  return faulty;
}

void *instance_lookup(void *instance, const char *name) {
  if (!strcmp(name, "vkGetInstanceProcAddr")) return instance_lookup;
  if (!strcmp(name, "vkGetDeviceProcAddr")) return device_lookup;
  if (!strcmp(name, "vkCmdBeginDebugUtilsLabelEXT")) return begin_label;
  if (!strcmp(name, "vkCmdEndDebugUtilsLabelEXT")) return end_label;
  if (!strcmp(name, "vkSetDebugUtilsObjectNameEXT")) return name_object;
  if (!strcmp(name, "vkCreateInstance")) return create_instance;
  if (!strcmp(name, "vkCreateDevice")) return create_device;
  return next_instance ? next_instance(instance, name) : 0;
}
