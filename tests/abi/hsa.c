/* Compiles only if the probe's copy of the HSA API agrees with the real hsa.h. */
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include "probe/hsa_api.h"

typedef hsa_status_t HsaStatus;
typedef hsa_system_info_t HsaSystemInfo;
typedef hsa_agent_info_t HsaAgentInfo;
typedef hsa_isa_info_t HsaIsaInfo;
typedef hsa_agent_t HsaAgent;
typedef hsa_isa_t HsaIsa;

#define SAME(ours, theirs) _Static_assert((long)(ours) == (long)(theirs), #theirs)
#define SAME_TYPE(name, parameters)                                                                \
    _Static_assert(__builtin_types_compatible_p(__typeof__(name), hsa_status_t parameters), #name);

HSA_FUNCTIONS(SAME_TYPE)
SAME(HSA_BREAK, HSA_STATUS_INFO_BREAK);
SAME(HSA_SYSTEM_MAJOR, HSA_SYSTEM_INFO_VERSION_MAJOR);
SAME(HSA_SYSTEM_MINOR, HSA_SYSTEM_INFO_VERSION_MINOR);
SAME(HSA_AGENT_NAME, HSA_AGENT_INFO_NAME);
SAME(HSA_AGENT_KIND, HSA_AGENT_INFO_DEVICE);
SAME(HSA_AGENT_PRODUCT, HSA_AMD_AGENT_INFO_PRODUCT_NAME);
SAME(HSA_AGENT_UUID, HSA_AMD_AGENT_INFO_UUID);
SAME(HSA_KIND_GPU, HSA_DEVICE_TYPE_GPU);
SAME(HSA_ISA_NAME_LENGTH, HSA_ISA_INFO_NAME_LENGTH);
SAME(HSA_ISA_NAME, HSA_ISA_INFO_NAME);
SAME(sizeof(uint64_t), sizeof(hsa_agent_t));
SAME(sizeof(uint64_t), sizeof(hsa_isa_t));
SAME(sizeof(int), sizeof(hsa_status_t));
SAME(sizeof(int), sizeof(hsa_device_type_t));
