#pragma once

namespace botarena {

// The release, such as "1.2.0".
const char* Version();

}  // namespace botarena
