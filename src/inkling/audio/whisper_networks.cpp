#include "inkling/audio/whisper_networks.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

namespace inkling::audio {
namespace {

/// The parts of a transformer, by the names of their weights in Hugging Face's layout.
struct Transformer {
  const Weights& weights;
  const WhisperSize& size;
  Graph graph;

  std::string stored(const std::string& name) { return graph.constant(weights.values(name), weights.shape(name)); }

  std::string norm(const std::string& x, const std::string& name) {
    return graph.apply("LayerNormalization", {x, stored(name + ".weight"), stored(name + ".bias")});
  }

  std::string linear(const std::string& x, const std::string& name) {
    const bool biased = !name.ends_with("k_proj") && !name.ends_with("embed_tokens");
    return graph.linear(x, weights.values(name + ".weight"), weights.shape(name + ".weight"),
                        biased ? stored(name + ".bias") : "");
  }

  std::string gelu(const std::string& x) { return graph.apply("Gelu", {x}); }

  /// The first of the result is the new `x`. With `past` keys and values, those follow with this step's added.
  Graph::Names self_attention(const std::string& x, const std::string& layer, const Graph::Names& past = {}) {
    const std::string normed = norm(x, layer + "self_attn_layer_norm");
    Graph::Names inputs{linear(normed, layer + "self_attn.q_proj"), linear(normed, layer + "self_attn.k_proj"),
                        linear(normed, layer + "self_attn.v_proj")};
    if (!past.empty()) inputs.insert(inputs.end(), {"", "", "", past[0], past[1]});
    Graph::Names result =
        graph.apply_for(1 + past.size(), "com.microsoft.MultiHeadAttention", inputs, {{"num_heads", {size.heads}}});
    result[0] = graph.apply("Add", {x, linear(result[0], layer + "self_attn.out_proj")});
    return result;
  }

  std::string feed_forward(const std::string& x, const std::string& layer) {
    return graph.apply("Add",
                       {x, linear(gelu(linear(norm(x, layer + "final_layer_norm"), layer + "fc1")), layer + "fc2")});
  }

  /// Over time, with a kernel of 3. Time is a picture's width, since `Graph` cannot write a list of one stride.
  std::string convolution(const std::string& x, const std::string& name, int stride) {
    Shape shape = weights.shape(name + ".weight");
    shape.insert(shape.end() - 1, 1);
    return gelu(graph.apply("Conv",
                            {x, graph.constant(weights.values(name + ".weight"), shape), stored(name + ".bias")},
                            {{"pads", {0, 1, 0, 1}}, {"strides", {1, stride}}}));
  }

  Shape keys_shape() const { return {size.heads, size.head_width(), whisper_steps}; }
  Shape values_shape() const { return {size.heads, whisper_steps, size.head_width()}; }
};

}  // namespace

Network whisper_encoder(const Weights& weights, const WhisperSize& size) {
  Transformer net{weights, size};
  Graph& graph = net.graph;
  std::string x = graph.apply("Transpose", {graph.input({2 * whisper_steps, size.bands})});
  x = net.convolution(graph.reshape(x, {1, size.bands, 1, 2 * whisper_steps}), "model.encoder.conv1", 1);
  x = graph.reshape(net.convolution(x, "model.encoder.conv2", 2), {1, size.width, whisper_steps});
  x = graph.apply("Add", {graph.apply("Transpose", {x}, {{"perm", {0, 2, 1}}}),
                          net.stored("model.encoder.embed_positions.weight")});
  for (int i = 0; i < size.encoder_layers; ++i) {
    const std::string layer = fmt::format("model.encoder.layers.{}.", i);
    x = net.feed_forward(net.self_attention(x, layer)[0], layer);
  }
  x = net.norm(x, "model.encoder.layer_norm");
  for (int i = 0; i < size.decoder_layers; ++i) {
    const auto by_head = [&](const char* part, const Shape& order) {
      const std::string projected = net.linear(x, fmt::format("model.decoder.layers.{}.encoder_attn.{}", i, part));
      return graph.apply("Transpose", {graph.reshape(projected, {whisper_steps, size.heads, size.head_width()})},
                         {{"perm", order}});
    };
    graph.output(by_head("k_proj", {1, 2, 0}), net.keys_shape());
    graph.output(by_head("v_proj", {1, 0, 2}), net.values_shape());
  }
  return graph.finish();
}

Network whisper_decoder(const Weights& weights, const WhisperSize& size) {
  Transformer net{weights, size};
  Graph& graph = net.graph;
  const Shape so_far{1, size.heads, -1, size.head_width()};
  const std::string scale = graph.constant(std::array{1 / std::sqrt(static_cast<float>(size.head_width()))}, {1});
  std::string x = graph.input({1, 1, size.width});
  std::vector<std::pair<std::string, Shape>> outputs;
  for (int i = 0; i < size.decoder_layers; ++i) {
    const std::string layer = fmt::format("model.decoder.layers.{}.", i);
    const Graph::Names sound{graph.input(net.keys_shape()), graph.input(net.values_shape())};
    const Graph::Names attended = net.self_attention(x, layer, {graph.input(so_far), graph.input(so_far)});
    std::string query =
        net.linear(net.norm(attended[0], layer + "encoder_attn_layer_norm"), layer + "encoder_attn.q_proj");
    query = graph.reshape(graph.apply("Mul", {query, scale}), {size.heads, 1, size.head_width()});
    const std::string attention = graph.apply("Softmax", {graph.apply("MatMul", {query, sound[0]})});
    const std::string heard = graph.reshape(graph.apply("MatMul", {attention, sound[1]}), {1, 1, size.width});
    x = net.feed_forward(graph.apply("Add", {attended[0], net.linear(heard, layer + "encoder_attn.out_proj")}), layer);
    outputs.insert(outputs.end(),
                   {{attended[1], so_far}, {attended[2], so_far}, {attention, {size.heads, 1, whisper_steps}}});
  }
  graph.output(net.linear(net.norm(x, "model.decoder.layer_norm"), "model.decoder.embed_tokens"), {1, 1, -1});
  for (const auto& [name, shape] : outputs) graph.output(name, shape);
  return graph.finish();
}

}  // namespace inkling::audio
