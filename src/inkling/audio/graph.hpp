#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

namespace inkling::audio {

using Shape = std::vector<std::int64_t>;

/// A network that ONNX Runtime runs on the calling thread. Several threads may run it at once.
class Network {
 public:
  explicit Network(const Ort::Model& model);

  /// Inputs and outputs are in the order of their declaration.
  std::vector<Ort::Value> run(const std::vector<const OrtValue*>& inputs) const;

 private:
  Ort::Env environment_{ORT_LOGGING_LEVEL_FATAL};
  mutable Ort::Session session_{nullptr};
  std::vector<std::string> inputs_;
  std::vector<std::string> outputs_;
};

Ort::Value float_tensor(std::span<const float> values, const Shape& shape);
std::span<const float> floats_in(const Ort::Value& tensor);

/// Puts a network together from ONNX's operators. Values are known by the names that these functions return.
class Graph {
 public:
  using Names = std::vector<std::string>;
  /// One number is an integer, and several are a list.
  using Attributes = std::map<std::string, Shape>;

  /// A length of -1 may differ from run to run.
  std::string input(const Shape& shape);
  void output(const std::string& name, const Shape& shape);
  std::string constant(std::span<const float> values, const Shape& shape);

  /// ONNX Runtime's own operators are written "com.microsoft.MatMulNBits".
  Names apply_for(int outputs, const std::string& operation, const Names& inputs, const Attributes& attributes = {});
  std::string apply(const std::string& operation, const Names& inputs, const Attributes& attributes = {}) {
    return apply_for(1, operation, inputs, attributes)[0];
  }
  std::string reshape(const std::string& value, const Shape& shape);
  /// `value` times the transpose of `weights`, which are rounded to 8 bits, plus `bias` if that has a name.
  std::string linear(const std::string& value, std::span<const float> weights, const Shape& shape,
                     const std::string& bias);

  Network finish();

 private:
  std::string new_name() { return std::to_string(++names_); }
  std::string keep(Ort::Value value);

  Ort::Graph graph_;
  std::vector<Ort::ValueInfo> inputs_;
  std::vector<Ort::ValueInfo> outputs_;
  int names_ = 0;
};

}  // namespace inkling::audio
