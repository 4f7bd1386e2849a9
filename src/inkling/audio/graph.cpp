#include "inkling/audio/graph.hpp"

#include <algorithm>

#include <Eigen/Core>

namespace inkling::audio {
namespace {

constexpr std::string_view runtime_domain = "com.microsoft";

template <class Number>
Ort::Value tensor_of(std::span<const Number> values, const Shape& shape) {
  Ort::Value tensor = Ort::Value::CreateTensor<Number>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size());
  if (tensor.GetTensorTypeAndShapeInfo().GetElementCount() != values.size())
    throw Ort::Exception("a tensor has another shape than the model's settings say", ORT_INVALID_ARGUMENT);
  std::ranges::copy(values, tensor.GetTensorMutableData<Number>());
  return tensor;
}

Ort::ValueInfo declaration(const std::string& name, const Shape& shape) {
  const Ort::TensorTypeAndShapeInfo tensor(ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, shape);
  return Ort::ValueInfo(name, Ort::TypeInfo::CreateTensorInfo(tensor.GetConst()).GetConst());
}

std::vector<const char*> pointers_to(const std::vector<std::string>& names) {
  std::vector<const char*> pointers(names.size());
  std::ranges::transform(names, pointers.begin(), &std::string::c_str);
  return pointers;
}

}  // namespace

Network::Network(const Ort::Model& model) {
  environment_.DisableTelemetryEvents();
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1).DisableMemPattern();
  session_ = Ort::Session(environment_, model, options);
  inputs_ = session_.GetInputNames();
  outputs_ = session_.GetOutputNames();
}

std::vector<Ort::Value> Network::run(const std::vector<const OrtValue*>& inputs) const {
  std::vector<OrtValue*> outputs(outputs_.size());
  Ort::ThrowOnError(Ort::GetApi().Run(session_, nullptr, pointers_to(inputs_).data(), inputs.data(), inputs.size(),
                                      pointers_to(outputs_).data(), outputs.size(), outputs.data()));
  return {outputs.begin(), outputs.end()};
}

Ort::Value float_tensor(std::span<const float> values, const Shape& shape) { return tensor_of(values, shape); }

std::span<const float> floats_in(const Ort::Value& tensor) {
  return {tensor.GetTensorData<float>(), tensor.GetTensorTypeAndShapeInfo().GetElementCount()};
}

std::string Graph::input(const Shape& shape) {
  std::string name = new_name();
  inputs_.push_back(declaration(name, shape));
  return name;
}

void Graph::output(const std::string& name, const Shape& shape) { outputs_.push_back(declaration(name, shape)); }

std::string Graph::keep(Ort::Value value) {
  std::string name = new_name();
  graph_.AddInitializer(name, value, false);
  return name;
}

std::string Graph::constant(std::span<const float> values, const Shape& shape) {
  return keep(tensor_of(values, shape));
}

Graph::Names Graph::apply_for(int outputs, const std::string& operation, const Names& inputs,
                              const Attributes& attributes) {
  Names names(outputs);
  std::ranges::generate(names, [&] { return new_name(); });
  std::vector<Ort::OpAttr> settings;
  for (const auto& [name, numbers] : attributes)
    settings.emplace_back(name.c_str(), numbers.data(), numbers.size(),
                          numbers.size() == 1 ? ORT_OP_ATTR_INT : ORT_OP_ATTR_INTS);
  const std::size_t domain = operation.starts_with(runtime_domain) ? runtime_domain.size() : 0;
  Ort::Node node(operation.substr(domain == 0 ? 0 : domain + 1), operation.substr(0, domain), names[0], inputs, names,
                 settings);
  graph_.AddNode(node);
  return names;
}

std::string Graph::reshape(const std::string& value, const Shape& shape) {
  return apply("Reshape", {value, keep(tensor_of<std::int64_t>(shape, {std::ssize(shape)}))});
}

std::string Graph::linear(const std::string& value, std::span<const float> weights, const Shape& shape,
                          const std::string& bias) {
  constexpr int block = 128;
  using Block = Eigen::Array<float, block, 1>;
  std::vector<std::uint8_t> rounded(weights.size());
  std::vector<float> scales(weights.size() / block);
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const Eigen::Map<const Block> exact(&weights[i * block]);
    scales[i] = std::max(exact.abs().maxCoeff() / 127, 1e-30F);
    const Eigen::Array<int, block, 1> steps = (exact * (1 / scales[i]) + 128.5F).cast<int>();
    std::ranges::copy(steps, &rounded[i * block]);
  }
  const std::int64_t blocks = shape.at(1) / block;
  Names inputs{value, keep(tensor_of<std::uint8_t>(rounded, {shape[0], blocks, block})),
               constant(scales, {shape[0], blocks})};
  if (!bias.empty()) inputs.insert(inputs.end(), {"", "", bias});
  // At accuracy level 4, the products are of 8-bit integers too.
  return apply("com.microsoft.MatMulNBits", inputs,
               {{"K", {shape[1]}}, {"N", {shape[0]}}, {"bits", {8}}, {"block_size", {block}}, {"accuracy_level", {4}}});
}

Network Graph::finish() {
  graph_.SetInputs(inputs_);
  graph_.SetOutputs(outputs_);
  Ort::Model model({{"", 20}, {std::string(runtime_domain), 1}});
  model.AddGraph(graph_);
  return Network(model);
}

}  // namespace inkling::audio
