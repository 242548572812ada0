// Registers the kernels as ONNX Runtime's custom operators, in the domain "simdact".
#include "kernels.h"
#include "shape_inference.h"

#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport)
#else
#define EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace {

// No exception may cross into the engine, which is called through C.
template <typename Action>
OrtStatusPtr status_of(const Action &action) {
    try {
        action();
        return nullptr;
    } catch (const Ort::Exception &error) {
        return Ort::Status(error).release();
    } catch (const std::exception &error) {
        return Ort::Status(error).release();
    }
}

template <typename Kernel>
struct Runner {
    Kernel kernel;

    OrtStatusPtr ComputeV2(OrtKernelContext *context) const {
        return status_of([&] { kernel.run(Ort::KernelContext(context)); });
    }
};

template <typename Kernel>
struct Operator : Ort::CustomOpBase<Operator<Kernel>, Runner<Kernel>, true> {
    Operator() {
        this->InferOutputShapeFn = [](const OrtCustomOp *, OrtShapeInferContext *context) {
            return status_of([&] { infer_shapes(context, Kernel::OUTPUTS); });
        };
    }

    const char *GetName() const { return Kernel::NAME; }
    size_t GetInputTypeCount() const { return Kernel::INPUTS; }
    size_t GetOutputTypeCount() const { return Kernel::OUTPUTS; }
    auto GetInputType(size_t) const { return ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT; }
    auto GetOutputType(size_t) const { return ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT; }
    auto GetInputCharacteristic(size_t index) const {
        return index < Kernel::REQUIRED_INPUTS ? INPUT_OUTPUT_REQUIRED : INPUT_OUTPUT_OPTIONAL;
    }

    OrtStatusPtr CreateKernelV2(const OrtApi &, const OrtKernelInfo *info, void **runner) const {
        return status_of([&] { *runner = new Runner<Kernel>{Kernel(Ort::ConstKernelInfo(info))}; });
    }
};

template <typename Kernel>
const OrtCustomOp *operator_for() {
    static const Operator<Kernel> instance;
    return &instance;
}

template <typename... Kernels>
Ort::CustomOpDomain domain_of() {
    Ort::CustomOpDomain domain("simdact");
    (domain.Add(operator_for<Kernels>()), ...);
    return domain;
}

} // namespace

EXPORT OrtStatus *ORT_API_CALL RegisterCustomOps(OrtSessionOptions *options,
                                                 const OrtApiBase *base) {
    const OrtApi *api = base->GetApi(ORT_API_VERSION);
    if (!api)
        return base->GetApi(1)->CreateStatus(ORT_FAIL, "built for a newer ONNX Runtime");
    Ort::InitApi(api);
    return status_of([&] {
        static Ort::CustomOpDomain domain = domain_of<Activation, Softmax, MaskedSoftmax, LayerNorm,
                                                      LayerNormAndSum, InstanceNorm, Snake>();
        Ort::ThrowOnError(api->AddCustomOpDomain(options, domain));
    });
}
