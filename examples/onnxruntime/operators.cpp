// ONNX Runtime's fused activations, on simdact. Registered in its own com.microsoft domain, they
// replace the built-in kernels after graph optimisation, so the model needs no change.
#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <atomic>
#include <simdact.h>

#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport)
#else
#define EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace {

std::atomic<uint64_t> elements_done{0};

// Each task is some microseconds of work: enough to be worth waking a thread for.
constexpr size_t TASK_ELEMENTS = 16384;

struct Work {
    simdact_act act;
    size_t total, row, task; // in elements; a task is whole rows
    float *y;
    const float *x, *bias;
    std::atomic<simdact_status> status{SIMDACT_OK};
};

void run_task(void *data, size_t index) {
    Work &w = *static_cast<Work *>(data);
    size_t at = index * w.task, n = std::min(w.task, w.total - at);
    simdact_status status =
        w.bias ? simdact_bias_f32(w.act, {n / w.row, w.row, 1}, w.y + at, w.x + at, w.bias)
               : simdact_forward_f32(w.act, n, w.y + at, w.x + at);
    if (status != SIMDACT_OK)
        w.status = status;
}

struct Kernel {
    simdact_act act;

    void run(const Ort::KernelContext &context) const {
        Ort::ConstValue x = context.GetInput(0);
        Ort::ConstValue bias =
            context.GetInputCount() > 1 ? context.GetInput(1) : Ort::ConstValue{nullptr};
        auto info = x.GetTensorTypeAndShapeInfo();
        std::vector<int64_t> shape = info.GetShape();
        Work work = {act,
                     info.GetElementCount(),
                     1,
                     0,
                     context.GetOutput(0, shape).GetTensorMutableData<float>(),
                     x.GetTensorData<float>(),
                     nullptr};
        if (work.total == 0)
            return;
        if (bias) {
            if (shape.empty() ||
                bias.GetTensorTypeAndShapeInfo().GetShape() != std::vector{shape.back()})
                throw Ort::Exception("the bias must be a vector as long as the last axis",
                                     ORT_INVALID_ARGUMENT);
            work.bias = bias.GetTensorData<float>();
            work.row = static_cast<size_t>(shape.back());
        }
        work.task = std::max<size_t>(1, TASK_ELEMENTS / work.row) * work.row;
        context.ParallelFor(run_task, (work.total + work.task - 1) / work.task, 0, &work);
        if (work.status != SIMDACT_OK)
            throw Ort::Exception(simdact_status_message(work.status), ORT_INVALID_ARGUMENT);
        elements_done += work.total;
    }

    OrtStatusPtr ComputeV2(OrtKernelContext *context) const {
        try {
            run(Ort::KernelContext(context));
            return nullptr;
        } catch (const Ort::Exception &error) {
            return Ort::Status(error).release();
        }
    }
};

enum class Bias { none, optional, required };

struct Operator : Ort::CustomOpBase<Operator, Kernel, true> {
    const char *name;
    simdact_act act;
    Bias bias;

    Operator(const char *name, simdact_act act, Bias bias) : name(name), act(act), bias(bias) {}
    const char *GetName() const { return name; }
    size_t GetInputTypeCount() const { return bias == Bias::none ? 1 : 2; }
    size_t GetOutputTypeCount() const { return 1; }
    ONNXTensorElementDataType GetInputType(size_t) const {
        return ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
    }
    ONNXTensorElementDataType GetOutputType(size_t) const {
        return ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
    }
    OrtCustomOpInputOutputCharacteristic GetInputCharacteristic(size_t index) const {
        return index == 1 && bias == Bias::optional ? INPUT_OUTPUT_OPTIONAL : INPUT_OUTPUT_REQUIRED;
    }

    OrtStatusPtr CreateKernelV2(const OrtApi &api, const OrtKernelInfo *info, void **kernel) const {
        Ort::KeyValuePairs settings = Ort::ConstKernelInfo(info).GetConfigEntries();
        const char *fast = settings.GetValue("simdact.fast");
        if (fast && fast != std::string("0") && fast != std::string("1"))
            return api.CreateStatus(ORT_INVALID_ARGUMENT, "simdact.fast must be 0 or 1");
        simdact_act chosen = fast && *fast == '1' ? simdact_fast(act) : act;
        float alpha = 0;
        if (act.kind == SIMDACT_SWISH &&
            Ort::Status(api.KernelInfoGetAttribute_float(info, "alpha", &alpha)).IsOK())
            chosen.alpha = alpha;
        *kernel = new Kernel{chosen};
        return nullptr;
    }
};

// Unless a model imports com.microsoft itself, a library that adds to the domain hides the rest of
// it, and a fusion into any other of its operators then fails the session. A caller who sets this
// entry, even to "", decides instead.
OrtStatus *disable_other_fusions(const OrtApi &api, OrtSessionOptions *options) {
    const char *key = "optimization.disable_specified_optimizers";
    int given = 0;
    if (OrtStatus *failure = api.HasSessionConfigEntry(options, key, &given); failure || given)
        return failure;
    return api.AddSessionConfigEntry(
        options, key,
        "AttentionFusion;ConvActivationFusion;ConvAddActivationFusion;DynamicQuantizeMatMulFusion;"
        "EmbedLayerNormFusion;GemmActivationFusion;MatMulIntegerToFloatFusion;MatMulScaleFusion;"
        "MatmulTransposeFusion;NhwcTransformer;QDQSelectorActionTransformer;SkipLayerNormFusion");
}

} // namespace

// How many elements simdact has computed, to show that it ran.
EXPORT uint64_t simdact_onnxruntime_elements() { return elements_done; }

EXPORT OrtStatus *ORT_API_CALL RegisterCustomOps(OrtSessionOptions *options,
                                                 const OrtApiBase *base) {
    const OrtApi *api = base->GetApi(ORT_API_VERSION);
    if (!api)
        return base->GetApi(1)->CreateStatus(ORT_FAIL, "built for a newer ONNX Runtime");
    Ort::InitApi(api);
    static const Operator operators[] = {{"Gelu", simdact_gelu_erf(), Bias::none},
                                         {"BiasGelu", simdact_gelu_erf(), Bias::required},
                                         {"FastGelu", simdact_gelu_tanh(), Bias::optional},
                                         {"QuickGelu", simdact_swish(1.702), Bias::none}};
    static Ort::CustomOpDomain domain = [] {
        Ort::CustomOpDomain all("com.microsoft");
        for (const Operator &op : operators)
            all.Add(&op);
        return all;
    }();
    if (OrtStatus *failure = disable_other_fusions(*api, options))
        return failure;
    return api->AddCustomOpDomain(options, domain);
}
