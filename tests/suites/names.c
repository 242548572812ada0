#include "../support/harness.h"

static void expect_named(const char *name, simdact_act wanted) {
    simdact_act got;
    EXPECT_OK(simdact_from_name(name, &got));
    EXPECT(got.kind == wanted.kind && got.flags == 0 && got.alpha == wanted.alpha &&
               got.beta == wanted.beta,
           "%s gives %s(%g, %g)", name, simdact_name(got), got.alpha, got.beta);
}

START_TEST(every_activation_has_a_name_that_leads_back) {
    for (size_t index = 0; index < simdact_count(); index++) {
        ck_assert_int_eq(activation_at(index).kind, index + 1);
        expect_named(simdact_name(activation_at(index)), activation_at(index));
    }
    ck_assert_ptr_null(simdact_name((simdact_act){0}));
    ck_assert_str_eq(simdact_version(), SIMDACT_VERSION);
}
END_TEST

START_TEST(spellings_and_defaults) {
    struct {
        const char *name;
        simdact_act act;
    } known[] = {{"Identity", simdact_identity()},
                 {"linear", simdact_identity()},
                 {" ReLU\n", simdact_relu()},
                 {"LeakyRelu", simdact_leaky_relu(0.01)},
                 {"leaky-relu", simdact_leaky_relu(0.01)},
                 {"relu2", simdact_relu2()},
                 {"ReLU6", simdact_clip(0, 6)},
                 {"Hardtanh", simdact_clip(-1, 1)},
                 {"Clip", simdact_clip(-1, 1)},
                 {"ThresholdedRelu", simdact_thresholded_relu(1)},
                 {"HardSigmoid", simdact_hardsigmoid(1.0 / 6, 0.5)},
                 {"hard_swish", simdact_hardswish()},
                 {"Hardshrink", simdact_hardshrink(0.5)},
                 {"Softshrink", simdact_softshrink(0.5)},
                 {"Softsign", simdact_softsign()},
                 {"SIGMOID", simdact_sigmoid()},
                 {"LogSigmoid", simdact_log_sigmoid()},
                 {"Softplus", simdact_softplus(1)},
                 {"Tanh", simdact_tanh()},
                 {"ScaledTanh", simdact_scaled_tanh(1, 1)},
                 {"Exp", simdact_exp()},
                 {"ELU", simdact_elu(1)},
                 {"CELU", simdact_celu(1)},
                 {"SELU", simdact_selu()},
                 {"selu", {SIMDACT_SELU, 0, 1.6732632423543772848, 1.0507009873554804934}},
                 {"xIELU", simdact_xielu(0.8, 0.8)},
                 {"SiLU", simdact_silu()},
                 {"swish", simdact_swish(1)},
                 {"QuickGELU", simdact_swish(1.702)},
                 {"GELU", simdact_gelu_erf()},
                 {"gelu_python", simdact_gelu_erf()},
                 {"gelu_new", simdact_gelu_tanh()},
                 {"gelu_fast", simdact_gelu_tanh()},
                 {"gelu_accurate", simdact_gelu_tanh()},
                 {"gelu_pytorch_tanh", simdact_gelu_tanh()},
                 {"gelu_python_tanh", simdact_gelu_tanh()},
                 {"Mish", simdact_mish()},
                 {"sqrtsoftplus", simdact_sqrt_softplus()}};
    for (size_t i = 0; i < COUNT(known); i++)
        expect_named(known[i].name, known[i].act);
}
END_TEST

START_TEST(spellings_in_model_configs) {
    struct {
        const char *name;
        simdact_act act;
    } known[] = {{"gated-gelu", simdact_gelu_tanh()},
                 {"gated-gelu_new", simdact_gelu_tanh()},
                 {"gated-silu", simdact_silu()},
                 {"Gated_ReLU", simdact_relu()},
                 {"gelu_approximate", simdact_gelu_tanh()},
                 {"gelu-approximate", simdact_gelu_tanh()},
                 {"geglu-approximate", simdact_swish(1.702)},
                 {"gelu_quick", simdact_swish(1.702)},
                 {"linear-silu", simdact_silu()},
                 {"SwiGLU", simdact_silu()},
                 {"geglu", simdact_gelu_erf()},
                 {"reglu", simdact_relu()},
                 {"glu", simdact_sigmoid()},
                 {"exponential", simdact_exp()},
                 {"hard_silu", simdact_hardswish()},
                 {"hard_tanh", simdact_clip(-1, 1)},
                 {"soft_sign", simdact_softsign()},
                 {"relu_squared", simdact_relu2()},
                 {"squared_relu", simdact_relu2()},
                 {"torch.nn.modules.linear.Identity", simdact_identity()},
                 {"torch.nn.modules.activation.Tanh", simdact_tanh()},
                 {"torch.nn.GELU", simdact_gelu_erf()},
                 {"transformers.activations.GELUActivation", simdact_gelu_erf()},
                 {"transformers.activations.NewGELUActivation", simdact_gelu_tanh()},
                 {"FastGELUActivation", simdact_gelu_tanh()},
                 {"AccurateGELUActivation", simdact_gelu_tanh()},
                 {"PytorchGELUTanh", simdact_gelu_tanh()},
                 {"ReLUSquaredActivation", simdact_relu2()},
                 {"jax.nn.gelu", simdact_gelu_tanh()},
                 {"flax.linen.gelu", simdact_gelu_tanh()},
                 {"flax.nnx.gelu", simdact_gelu_tanh()},
                 {"keras.activations.leaky_relu", simdact_leaky_relu(0.2)}};
    for (size_t i = 0; i < COUNT(known); i++)
        expect_named(known[i].name, known[i].act);
}
END_TEST

START_TEST(some_names_have_calls_of_their_own) {
    const char *names[] = {"prelu",      "torch.nn.PReLU", "softmax", "Softmax2d", "log_softmax",
                           "LogSoftmax", "snake",          "Snake1d", "snakebeta", "SnakeBeta"};
    simdact_act act = simdact_mish();
    for (size_t i = 0; i < COUNT(names); i++)
        EXPECT_STATUS(SIMDACT_HAS_OWN_CALL, simdact_from_name(names[i], &act));
    ck_assert_int_eq(act.kind, SIMDACT_MISH);
}
END_TEST

START_TEST(other_names_are_refused) {
    const char *unknown[] = {"",
                             "_",
                             "rel",
                             "relu3",
                             "gelu_10",
                             "laplace",
                             "gated",
                             ".",
                             "relu.",
                             "relu.nn",
                             "activation",
                             "hard_mish",
                             "tanh_shrink",
                             "ClippedGELUActivation",
                             "r\xC3\xA9lu"};
    simdact_act act = simdact_mish();
    for (size_t i = 0; i < COUNT(unknown); i++)
        EXPECT_STATUS(SIMDACT_UNKNOWN_NAME, simdact_from_name(unknown[i], &act));
    EXPECT_STATUS(SIMDACT_NULL_BUFFER, simdact_from_name(NULL, &act));
    EXPECT_STATUS(SIMDACT_NULL_BUFFER, simdact_from_name("relu", NULL));
    EXPECT_STATUS(SIMDACT_UNKNOWN_ACTIVATION, simdact_from_index(simdact_count(), &act));
    ck_assert_int_eq(act.kind, SIMDACT_MISH);
}
END_TEST

/* The compiler checks that every status has a case, so this only has to find where they end. */
START_TEST(each_status_has_its_own_sentence) {
    enum { NO_STATUS = 127 };
    const char *no_status = simdact_status_message((simdact_status)NO_STATUS);
    int count = 0;
    for (int a = 0; a < NO_STATUS; a++) {
        const char *sentence = simdact_status_message((simdact_status)a);
        if (strcmp(sentence, no_status) == 0)
            continue;
        EXPECT(a == count, "status %d has no sentence", count);
        count++;
        for (int b = 0; b < a; b++)
            ck_assert_str_ne(sentence, simdact_status_message((simdact_status)b));
    }
    ck_assert_int_gt(count, SIMDACT_NOT_BUILT);
}
END_TEST

void add_names_tests(TCase *tests) {
    tcase_add_test(tests, every_activation_has_a_name_that_leads_back);
    tcase_add_test(tests, spellings_and_defaults);
    tcase_add_test(tests, spellings_in_model_configs);
    tcase_add_test(tests, some_names_have_calls_of_their_own);
    tcase_add_test(tests, other_names_are_refused);
    tcase_add_test(tests, each_status_has_its_own_sentence);
}
