#include "sdk/base/version.h"

namespace botarena {

const char* Version() { return BOTARENA_VERSION; }

}  // namespace botarena
