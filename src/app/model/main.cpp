// goanna-model FORMAT: reads a model file from standard input, and writes to standard output either
// the model, as media::encode_model() does, or one line that says what is wrong with it.

#include <unistd.h>

#include <array>

#include "app/model/confine.h"
#include "app/model/formats.h"
#include "base/error.h"
#include "media/model_codec.h"

namespace {

using namespace goanna;

std::string read_input() {
    std::string input;
    std::array<char, 1 << 16> buffer{};
    for (ssize_t count = 0; (count = read(STDIN_FILENO, buffer.data(), buffer.size())) > 0;) {
        input.append(buffer.data(), count);
    }
    if (input.empty()) throw Error("it is empty");
    return input;
}

/// Leaves without running the libraries' destructors.
[[noreturn]] void answer(int output, std::string_view text, int status) {
    for (ssize_t count = 0; !text.empty(); text.remove_prefix(count)) {
        count = write(output, text.data(), text.size());
        if (count <= 0) _exit(1);
    }
    _exit(status);
}

}  // namespace

int main(int argc, char** argv) {
    // Whatever a library prints to standard output is refused, and so stays out of the answer.
    const int output = dup(STDOUT_FILENO);
    if (argc != 2) answer(output, "usage: goanna-model b3d|x|obj|gltf|glb <MODEL >CONVERTED\n", 2);
    try {
        model::confine(output);
        const std::string format = argv[1];
        media::Model converted = format == "gltf" || format == "glb"
                                     ? model::from_gltf(read_input(), format == "glb")
                                     : model::from_irrlicht(read_input(), format);
        model::finish(converted);
        answer(output, media::encode_model(converted), 0);
    } catch (const std::bad_alloc&) {
        answer(output, "converting it takes too much memory", 1);
    } catch (const std::out_of_range&) {
        answer(output, "it refers to a part that it lacks", 1);
    } catch (const std::exception& error) {
        answer(output, error.what(), 1);
    }
}
